import pytest
from django.test import Client

from games.common.tokens import PLAYER_COOKIE
from games.models import Game, Player, Token


@pytest.fixture
def browser(database):
    client = Client(enforce_csrf_checks=True)
    client.get("/")
    client.csrf = {"X-CSRFToken": client.cookies["csrftoken"].value}
    return client


def test_a_token_is_stored_only_as_a_hash(script):
    assert script.token not in Token.objects.get().digest
    assert script.get("/api/games/").status_code == 200


@pytest.mark.parametrize("authorization", ["", "Bearer nonsense", "Basic abc"])
def test_no_valid_token_is_unauthenticated(client, database, authorization):
    response = client.get("/api/games/", headers={"Authorization": authorization})
    assert response.status_code == 401
    assert response.json()["error"]["code"] == "unauthenticated"


def test_fetching_pages_creates_no_rows(client, database):
    assert client.get("/").status_code == 200
    assert client.get("/deal/7/").status_code == 200
    assert client.get("/deal/0/").status_code == 404
    assert client.get("/games/1/").status_code == 404
    assert not Player.objects.exists()
    assert not Game.objects.exists()


def test_the_cookie_is_long_lived_hidden_from_scripts_and_renewed_by_visits(browser):
    given = browser.post("/api/session/", headers=browser.csrf).cookies[PLAYER_COOKIE]
    assert given["httponly"] is True
    assert given["max-age"] == 400 * 24 * 3600
    assert browser.get("/").cookies[PLAYER_COOKIE].value == given.value
    browser.post("/api/session/", headers=browser.csrf)
    assert Player.objects.count() == 1


def test_a_cookie_needs_the_csrf_token_and_our_origin(browser):
    def deal(**headers):
        return browser.post("/api/games/", {"deal": "1"}, "application/json", headers=headers).status_code

    assert browser.post("/api/session/").status_code == 401
    browser.post("/api/session/", headers=browser.csrf)
    assert deal() == 401
    assert deal(**browser.csrf, Origin="http://testserver:81") == 401
    assert not Game.objects.exists()
    assert deal(**browser.csrf, Origin="http://testserver") == 201
