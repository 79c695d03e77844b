import gzip
import json
import logging
import os
import queue
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.metadata import version
from pathlib import Path

import brotli
import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from alaska_site import error_reports
from games.common import error_log, limits
from tests.server import ALASKA, Server, environment, on_linux

ROOT = Path(__file__).parents[2]


@pytest.fixture
def mailbox():
    class Mailbox(queue.Queue):
        async def handle_DATA(self, server, session, envelope):
            self.put(message_from_bytes(envelope.content, policy=policy.default))
            return "250 OK"

    def check_login(server, session, envelope, mechanism, login):
        return AuthResult(success=tuple(login) == (b"owner", b"p@ss/word"))

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    box = Mailbox()
    smtp = Controller(box, "127.0.0.1", port, authenticator=check_login, auth_require_tls=False)
    smtp.start()
    box.url = f"smtp://owner:p%40ss%2Fword@127.0.0.1:{port}"
    yield box
    smtp.stop()


@pytest.fixture
def sentry():
    events = queue.Queue()

    class Endpoint(BaseHTTPRequestHandler):
        def do_POST(self):
            decompress = {"br": brotli.decompress, "gzip": gzip.decompress}[self.headers["Content-Encoding"]]
            events.put(decompress(self.rfile.read(int(self.headers["Content-Length"]))).decode())
            self.send_response(200)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Endpoint) as endpoint:
        threading.Thread(target=endpoint.serve_forever, daemon=True).start()
        events.dsn = f"http://key@127.0.0.1:{endpoint.server_port}/1"
        yield events
        endpoint.shutdown()


@pytest.fixture
def counted(monkeypatch):
    errors = []
    monkeypatch.setattr(error_log, "count", lambda *error: errors.append(error))
    return errors


def test_a_failed_request_reaches_email_sentry_and_the_error_log_with_nothing_private(tmp_path, mailbox, sentry):
    told = {"ALASKA_ERROR_EMAIL": "owner@example.org", "ALASKA_EMAIL_URL": mailbox.url, "SENTRY_DSN": sentry.dsn}
    with Server(tmp_path, DATABASE_URL="", no_proxy="127.0.0.1", **told) as site:
        with closing(sqlite3.connect(tmp_path / "alaska.sqlite3", timeout=30)) as database:
            database.execute(
                "CREATE TRIGGER fault BEFORE INSERT ON games_player BEGIN SELECT RAISE(ABORT, 'private-message'); END"
            )
        failed = site.http.post("/api/players/?code=private-query", json={}, headers={"Cookie": "a=private-cookie"})
        assert failed.status_code == 500
        mail, event = mailbox.get(timeout=30), sentry.get(timeout=30)
        while not (tmp_path / "errors.json").exists():
            time.sleep(0.05)
    assert mail["To"] == "owner@example.org"
    assert "A request failed" in mail["Subject"]
    assert json.loads(event.splitlines()[2])["exception"]["values"][-1]["stacktrace"]["frames"]
    for text in (f"{mail}{mail.get_content()}", event, (tmp_path / "errors.json").read_text()):
        assert "IntegrityError" in text
        assert "private" not in text
        assert "127.0.0.1" not in text
    assert "private-message" in site.log.read_text()


def test_every_error_is_counted_but_few_are_sent_and_logging_does_not_wait_for_them(counted):
    sent, may_send = [], threading.Event()
    handler = error_reports.ErrorHandler([lambda report: may_send.wait(30) and sent.append(report)])
    for name in ("django.security.DisallowedHost", "django.request"):
        handler.handle(logging.makeLogRecord({"name": name}))
    for line in [1] * 5 + list(range(2, 30)):
        handler.handle(logging.makeLogRecord({"name": "asyncio", "msg": "Lost 192.0.2.7", "lineno": line}))
    assert sent == []
    may_send.set()
    for thread in threading.enumerate():
        if thread.name == "error-report":
            thread.join()
    assert len(counted) == 33
    assert len(sent) == len({report.place for report in sent}) == error_reports.REPORTS_PER_HOUR
    assert "192.0.2.7" not in f"{sent}{counted}"


def test_page_errors_are_limited_and_hold_none_of_the_senders_text(client, counted, rate_limits):
    def report(query, **headers):
        assert client.post(f"/api/page-errors/?{query}", headers=headers).status_code == 204

    for place in ("", "bundles/call-this-number.js:1:2", "bundles/../js/head.js:1:2", "bundles/head.js:1:2 hello"):
        report(f"name=TypeError&place={place}")
    report("place=bundles/head.js:1:2", sec_fetch_site="cross-site")
    assert counted == []
    for _ in range(limits.PAGE_ERRORS.most + 5):
        report("name=<b>hello&place=bundles/head.0123456789ab.js:1:2")
    assert counted == [("page", "Error", "bundles/head.js:1:2")] * limits.PAGE_ERRORS.most


def test_the_dashboard_shows_the_server_and_a_bounded_list_of_errors(admin_client, database, settings, tmp_path):
    settings.DATA_DIR, settings.BACKUPS_KEPT = tmp_path, 0
    (tmp_path / "errors.json").write_text("damaged")
    error_log.save([("server", "KeyError", "games.pages:1 in <lambda>")] * 2)
    error_log.save([("page", "TypeError", f"bundles/head.js:1:{column}") for column in range(200)])
    page = admin_client.get("/admin/dashboard/")
    assert (page.context["server"]["server_errors"], page.context["server"]["page_errors"]) == (2, 50)
    for text in (version("alaska-solitaire"), "in &lt;lambda&gt;", "head.js:1:199"):
        assert text in page.text
    assert ("pg_dump" if os.environ["DATABASE_URL"] else "ALASKA_BACKUPS=0") in page.text


@pytest.mark.parametrize(("public", "other"), [("a.example", "www.a.example"), ("www.a.example", "a.example")])
def test_monitors_may_use_any_host_and_the_other_form_of_the_address_redirects(tmp_path, public, other):
    with Server(tmp_path, ALASKA_PUBLIC_URL=f"https://{public}", ALASKA_METRICS_TOKEN="token") as site:
        monitor = {"Host": "web_1:8000", "Authorization": "Bearer token"}
        answers = [site.http.get(path, headers=monitor).status_code for path in ("/healthz", "/metrics", "/")]
        assert answers == [200, 200, 400]
        moved = site.http.get("/rules/?a=1", headers={"Host": other})
        assert (moved.status_code, moved.headers["Location"]) == (301, f"https://{public}/rules/?a=1")


def run(folder, *command, **settings):
    return subprocess.run(command, env=environment(folder, **settings), capture_output=True, text=True)


def test_the_version_and_the_help_are_ours(tmp_path):
    assert run(tmp_path, ALASKA, "--version").stdout == f"alaska {version('alaska-solitaire')}\n"
    listed = {line.split()[0] for line in run(tmp_path, ALASKA, "--help").stdout.splitlines() if line.startswith("  ")}
    ours = {file.stem for file in (ROOT / "alaska_site/management/commands").glob("[a-z]*.py")}
    assert listed == ours - {"runserver"} | {"changepassword", "sendtestemail"}
    assert "flush" in run(tmp_path, sys.executable, ROOT / "manage.py", "--help").stdout


@on_linux
@pytest.mark.parametrize(("setting", "cores"), [("", "1"), ("3", "3")])
def test_cores_follow_the_affinity_unless_set(tmp_path, setting, cores):
    one_core = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]
    script = "from alaska_site.settings import CORES; print(CORES)"
    assert run(tmp_path, *one_core, sys.executable, "-c", script, ALASKA_CORES=setting).stdout.strip() == cores


@pytest.mark.parametrize("url", ["", "https://mail.example", "smtp://owner:private/word@mail.example"])
def test_a_bad_mail_server_is_explained_without_its_password(tmp_path, url):
    refused = run(tmp_path, ALASKA, "check", ALASKA_ERROR_EMAIL="owner@example.org", ALASKA_EMAIL_URL=url)
    assert refused.stderr.startswith("ALASKA_ERROR_EMAIL needs an ALASKA_EMAIL_URL")
    assert "private" not in refused.stderr


def test_a_thread_that_dies_is_reported(tmp_path, mailbox):
    script = (
        "import threading; from alaska_site import error_reports; error_reports.install()\n"
        "thread = threading.Thread(target=int, args=['private']); thread.start(); thread.join()\n"
        "for each in threading.enumerate(): each.name == 'error-report' and each.join()"
    )
    run(tmp_path, ALASKA, "shell", "-c", script, ALASKA_ERROR_EMAIL="owner@example.org", ALASKA_EMAIL_URL=mailbox.url)
    mail = mailbox.get_nowait()
    assert mail["Subject"] == "[Alaska Solitaire] ValueError: A thread failed"
    assert "private" not in mail.get_content()
