"""The manual's steps for moving a site to a new address, through nginx."""

import re
import shutil
import subprocess
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.proxy import Proxy
from tests.browser.test_my_data import press
from tests.conftest import missing
from tests.lines import WINNING_LINE
from tests.server import Server
from tests.services import eventually, free_port, is_listening
from tests.site.test_operating import DOCS


@pytest.mark.slow
def test_a_link_from_the_old_address_brings_unsent_moves_to_the_new_one(open_table, tmp_path):
    if not shutil.which("nginx"):
        missing("nginx is not installed (apt install nginx-light)")
    port, new_port = free_port(), free_port()
    new = f"localhost:{new_port}"
    with (
        Server(tmp_path / "site", ALASKA_PUBLIC_URL=f"http://{new}", ALASKA_PROXIES="1") as site,
        Proxy(SimpleNamespace(port=port)) as old,
    ):
        lines = re.findall(r"```nginx\n(.*?)```", (DOCS / "moving.md").read_text(), re.DOTALL)[0]
        lines = lines.replace("https://old.example.org", old.url).replace("https://", "http://")
        origins, headers = lines.replace("cards.example.org", new).split("\n\n")
        folders = "".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        forward = f"""proxy_pass {site.url}; proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $http_connection;"""
        (tmp_path / "nginx.conf").write_text(f"""daemon off; master_process off; pid pid; events {{}}
            http {{ access_log off; {folders} {origins}
              server {{ listen 127.0.0.1:{port}; location / {{ {forward} {headers} }} }}
              server {{ listen 127.0.0.1:{new_port}; location / {{ {forward} proxy_set_header Host $http_host; }} }}
            }}""")
        with subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
            try:
                eventually(lambda: is_listening(port))
                table = open_table(site=old)
                page = table.page
                table.play(WINNING_LINE[:1])
                table.cut_off(old)
                table.play(WINNING_LINE[1:2])
                page.goto("about:blank")
                old.mend()
                page.goto("/stats/")
                press(page, "Play on another device")
                expect(page.locator("#transfer-link")).to_have_value(re.compile(f"^http://{new}/"))
                page.goto(page.locator("#transfer-link").input_value())
                press(page, "Transfer my games")
                expect(page.get_by_text("now on both devices")).to_be_visible()
                page.goto(f"http://{new}/")
                table.expect_moves(2)
            finally:
                nginx.terminate()
