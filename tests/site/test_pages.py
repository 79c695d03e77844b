import re

from games import pages


def test_the_rules_are_rendered_on_the_server_with_a_link_preview(server):
    page = server.http.get("/rules/").text
    assert "<title>How to play · Alaska Solitaire</title>" in page
    assert "Build up or down, in suit" in page
    assert server.http.get(re.search(r'og:image" content="(.*?)"', page)[1]).headers["Content-Type"] == "image/jpeg"


def test_the_site_can_be_added_to_a_home_screen(server):
    manifest = server.http.get(re.search(r'rel="manifest" href="(.*?)"', server.http.get("/").text)[1]).json()
    assert manifest["display"] == "standalone"
    assert [server.http.get(icon["src"]).status_code for icon in manifest["icons"]] == [200, 200]


def test_the_content_policy_allows_only_our_own_files(server):
    policy = server.http.get("/").headers["Content-Security-Policy"]
    assert set(re.findall(r" ([^ ;]+)(?:;|$)", policy)) == {"'none'", "'self'"}


def test_errors_get_proper_pages(client, database, monkeypatch):
    assert "Deal numbers start at 1" in client.get("/deal/0/").text
    monkeypatch.setattr(pages, "visitor_id", lambda request: 1 / 0)
    client.raise_request_exception = False
    response = client.get("/transfer/")
    assert response.status_code == 500
    assert "Something went wrong" in response.text
