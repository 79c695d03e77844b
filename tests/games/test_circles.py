import json

import pytest

from games.circles import members
from games.circles.models import Circle, Member
from games.models import Game, SavedReview
from games.services import assessments
from games.services.clean_up import clean_up
from tests.lines import LOSING_LINE, WINNING_LINE, WINNING_MOVES
from tests.server import hear

TODAY = "2026-03-11"


def found(player, nickname="Ada", **more):
    reply = player.post("/api/circles/", {"nickname": nickname, **more})
    assert reply.status_code == 201, reply.content
    return {**reply.json(), "path": f"/api/circles/{reply.json()['id']}/"}


def join(player, circle, nickname):
    return player.post("/api/circles/join/", {"code": circle["link"], "nickname": nickname})


def send(player, method, path, body=None):
    return player.send(
        method, path, json.dumps(body) if body else "", {**player.headers, "Content-Type": "application/json"}
    )


def standings(player, circle, *fields):
    rows = player.get(circle["path"]).json()["deals"][0]["standings"]
    return [tuple(row[name] for name in ("nickname", *fields)) for row in rows]


@pytest.fixture
def trio(new_script):
    """Ada has won deal 3, and shared it with Bo and Cy."""
    ada, bo, cy = new_script(), new_script(), new_script()
    won = ada.win()
    circle = found(ada, game=won["id"])
    join(bo, circle, "Bo"), join(cy, circle, "Cy")
    return ada, bo, cy, {**circle, "replay": f"{circle['path']}replays/{won['id']}/", "game": won["id"]}


def test_everyone_is_listed_by_their_result_under_the_same_rules(trio):
    ada, bo, cy, circle = trio
    bo.play(bo.start(deal="3"), LOSING_LINE)
    bo.win()
    cy.play(cy.start(deal="3", level="easy"), WINNING_LINE[:2])
    assert standings(ada, circle, "status", "place", "moves") == [
        ("Ada", "won", 1, WINNING_MOVES),
        ("Bo", "won", 2, len(LOSING_LINE) + WINNING_MOVES),
        ("Cy", "not_started", None, None),
    ]
    assert bo.get(circle["replay"]).status_code == 200
    assert cy.get(circle["replay"]).status_code == 422


def test_watching_waits_for_a_win_or_giving_up_which_marks_any_later_win(trio):
    ada, bo, cy, circle = trio
    begun = bo.play(bo.start(deal="3"), WINNING_LINE[:1])
    for player in (bo, cy):
        assert player.get(circle["replay"]).status_code == 422
        assert player.post(f"{circle['path']}concessions/", {"game": circle["game"]}).status_code == 204
        assert player.get(circle["replay"]).json()["moves"][: len(WINNING_LINE)] == WINNING_LINE
    assert standings(ada, circle, "status")[1:] == [("Bo", "given_up"), ("Cy", "given_up")]
    assert bo.play(bo.read(begun), WINNING_LINE[1:])["assisted"]
    assert cy.win()["assisted"]
    assert cy.start(deal="3", level="easy")["assisted"]
    assert standings(ada, circle, "place", "assisted") == [("Ada", 1, False), ("Bo", 2, True), ("Cy", 2, True)]


def test_a_game_that_was_not_shared_cannot_be_watched(trio):
    ada, bo, _cy, circle = trio
    private = ada.play(ada.start(deal="1"), ["4D-3D"])
    assert bo.get(f"{circle['path']}replays/{private['id']}/").status_code == 404
    assert bo.post(f"{circle['path']}concessions/", {"game": private["id"]}).status_code == 404


def test_an_open_daily_keeps_its_number_and_its_replays_until_ones_own_win(new_script, clock, monkeypatch):
    monkeypatch.setattr("games.services.daily.graded_deal", lambda *asked: (3, 0.25))
    ada, bo = new_script(), new_script()
    won = ada.play(ada.start(daily=TODAY), WINNING_LINE)
    circle = found(ada, game=won["id"])
    view, replay = join(bo, circle, "Bo").json(), f"{circle['path']}replays/{won['id']}/"
    assert view["deals"] == []
    assert [row["status"] for row in view["daily"]["standings"]] == ["won", "not_started"]
    assert [(row["nickname"], row["unassisted"]) for row in view["week"]] == [("Ada", 1), ("Bo", 0)]
    assert bo.post(f"{circle['path']}concessions/", {"game": won["id"]}).status_code == 422
    assert bo.get(replay).status_code == 422
    bo.play(bo.start(daily=TODAY), WINNING_LINE)
    assert bo.get(replay).json()["game"]["deal"] is None
    clock.advance(days=1)
    late = new_script()
    assert join(late, circle, "Cy").json()["yesterday"]["standings"][0]["game"] == won["id"]
    assert late.post(f"{circle['path']}concessions/", {"game": won["id"]}).status_code == 204
    assert late.get(replay).status_code == 200
    assert late.get(circle["path"]).json()["yesterday"]["standings"][-1]["status"] == "given_up"


def test_a_stranger_and_a_removed_member_learn_nothing(trio, new_script, client):
    ada, bo, _cy, circle = trio
    me = bo.get(circle["path"]).json()["me"]
    assert send(ada, "DELETE", f"{circle['path']}members/{me}/").status_code == 204
    for player in (bo, new_script()):
        client.cookies["alaska_player"] = player.token
        replies = [player.get(path) for path in (circle["path"], f"{circle['path']}link/", circle["replay"])]
        replies += [client.get(path.removeprefix("/api")) for path in (circle["path"], circle["replay"])]
        replies += [join(player, circle, "Back again")]
        assert {reply.status_code for reply in replies} == {404}
        assert not any("Ada" in reply.text for reply in replies)


def test_only_the_founder_manages_and_the_circle_outlives_them_but_not_its_last_member(trio):
    ada, bo, cy, circle = trio
    ids = [member["id"] for member in ada.get(circle["path"]).json()["members"]]
    assert send(bo, "PATCH", circle["path"], {"name": "Mine", "nickname": "Boss"}).status_code == 422
    assert send(bo, "DELETE", f"{circle['path']}members/{ids[2]}/").status_code == 422
    assert bo.post(f"{circle['path']}link/").status_code == 422
    send(ada, "DELETE", "/api/players/me/")
    renamed = send(bo, "PATCH", circle["path"], {"name": " The  <b>club</b> "}).json()
    assert renamed["name"] == "The <b>club</b>"
    assert [(member["nickname"], member["founder"]) for member in renamed["members"]] == [("Bo", True), ("Cy", False)]
    for player, member in zip((bo, cy), ids[1:], strict=True):
        send(player, "DELETE", f"{circle['path']}members/{member}/")
    assert not Circle.objects.exists()


@pytest.mark.parametrize(
    "typed", ["ada", " A d a ", "\u0410d\u0430", "Ａｄａ", "Ada\u200b", "\u202eAda", "", "\u3164", "x" * 25]
)
def test_a_nickname_that_is_blank_long_or_like_anothers_is_refused(new_script, typed):
    circle = found(new_script())
    assert join(new_script(), circle, typed).status_code == 400
    assert Member.objects.count() == 1


def test_any_script_will_do_and_a_link_is_read_as_pasted(new_script):
    circle, nicknames = found(new_script()), ["Бабушка", "おばあちゃん", "می\u200cنا", "राम", "रमा", "👵🏽", "Adá"]
    for nickname in nicknames:
        view = join(new_script(), {"link": f"Join us! <{circle['link'].upper()}>."}, nickname).json()
    assert [member["nickname"] for member in view["members"]] == ["Ada", *nicknames]


def test_limits_are_refused_by_name(new_script, monkeypatch):
    monkeypatch.setattr(members, "MOST_CIRCLES", 1)
    monkeypatch.setattr(members, "MOST_MEMBERS", 1)
    ada = new_script()
    assert "full" in join(new_script(), found(ada), "Bo").json()["error"]["message"]
    assert "leave one first" in ada.post("/api/circles/", {"nickname": "Ada"}).json()["error"]["message"]
    assert Circle.objects.count() == 1


def test_joined_devices_are_one_member_and_keep_what_was_given_up(trio):
    ada, bo, cy, circle = trio
    other = found(cy, "Cy")
    cy.post(f"{circle['path']}concessions/", {"game": circle["game"]})
    begun = bo.play(bo.start(deal="3"), WINNING_LINE[:1])
    cy.join(bo)
    assert standings(ada, circle, "status") == [("Ada", "won"), ("Bo", "given_up")]
    assert bo.read(begun)["assisted"]
    assert bo.get(other["path"]).status_code == 200
    exported = json.loads(bo.get("/api/players/me/export/").getvalue())
    assert [each["nickname"] for each in exported["circles"]] == ["Bo", "Cy"]
    assert exported["given_up"] == [{"deal": "3", "variant": "alaska"}]


def test_a_member_who_has_not_played_is_not_cleaned_away(script, clock):
    circle = found(script)
    clock.advance(days=4000)
    clean_up()
    assert script.get(circle["path"]).status_code == 200


def challenge(player):
    return player.get("/api/circles/").json()["circles"][0]["challenge"]


def test_a_challenge_is_new_until_it_is_seen_or_played_and_outlives_its_setter(trio, new_script):
    ada, bo, cy, circle = trio
    assert (challenge(ada), challenge(bo)["set_by"]) == (None, "Ada")
    bo.start(deal="3")
    assert challenge(bo) is None
    send(ada, "DELETE", "/api/players/me/")
    assert (challenge(cy)["deal"], challenge(cy)["set_by"]) == ("3", None)
    assert "Ada" not in cy.get(circle["path"]).text
    cy.post(f"{circle['path']}seen/", {"deal": "999999"})
    assert challenge(cy) is None
    bo.post(f"{circle['path']}deals/", {"game": bo.start(deal="1")["id"]})
    assert challenge(cy)["set_by"] == "Bo"


def test_joined_devices_keep_what_either_has_seen_or_set(trio):
    ada, bo, cy, circle = trio
    cy.post(f"{circle['path']}deals/", {"game": cy.start(deal="1")["id"]})
    cy.post(f"{circle['path']}seen/", {"deal": challenge(cy)["id"]})
    cy.join(bo)
    assert (challenge(bo), challenge(ada)["set_by"]) == (None, "Bo")


def test_a_retry_creates_one_circle_and_one_rematch_at_the_level_that_was_set(new_script):
    ada, bo = new_script(), new_script()
    first = ada.start(level="hard")
    circle, again = (found(ada, game=first["id"], request_id="a") for _ in range(2))
    assert circle == again
    join(bo, circle, "Bo")
    played = bo.start(deal=first["deal"], level="classic")
    reply, retry = (bo.post(f"{circle['path']}rematches/", {"game": played["id"]}).json() for _ in range(2))
    game = bo.read({"id": reply["game"]})
    assert reply == retry
    assert game["level"] == "hard"
    assert [each["deal"] for each in ada.get(circle["path"]).json()["deals"]] == [game["deal"], first["deal"]]
    assert challenge(ada)["set_by"] == "Bo"
    theirs = ada.post(f"{circle['path']}rematches/", {"game": first["id"]}).json()
    assert (theirs["deal"], ada.read({"id": theirs["game"]})["deal"]) == (reply["deal"], game["deal"])


def test_accuracy_is_scheduled_and_shown_only_for_games_that_are_won_or_given_up(trio):
    ada, bo, _cy, circle = trio
    bo.play(bo.start(deal="3"), WINNING_LINE[:6])
    assessments._waiting.clear()
    assert standings(ada, circle, "accuracy")[0] == ("Ada", None)
    assert list(assessments._waiting) == [int(circle["game"])]
    for game in Game.objects.all():
        assessments.save(SavedReview(game=game, version=game.version, accuracy=80, assessment={}))
    assert standings(bo, circle, "accuracy")[:2] == [("Ada", 80), ("Bo", None)]
    bo.post(f"{circle['path']}concessions/", {"game": circle["game"]})
    assert standings(bo, circle, "accuracy")[:2] == [("Ada", 80), ("Bo", 80)]


def test_an_invitation_names_its_circle_and_sender_and_survives_escaping(trio, client):
    _ada, bo, _cy, circle = trio
    link = bo.get(f"{circle['path']}link/").json()["link"]
    reply = client.post("/api/circles/invitation/", {"code": link}, content_type="application/json")
    assert reply.json() == {"name": "Ada and friends", "sender": "Bo"}
    assert link.endswith(client.get(link.replace("#", "%23"))["Location"])


def test_invisible_marks_do_not_make_a_new_nickname_but_other_letters_do(new_script):
    circle, player = found(new_script(), "Amie"), new_script()
    assert {join(player, circle, f"Amie{mark}").status_code for mark in "\U000e0100\u180b\u17b4"} == {400}
    assert join(player, circle, "Arnie").status_code == 200


def test_a_socket_follows_progress_and_falls_silent_for_one_who_is_removed(server):
    ada, bo, stranger = server.script(), server.script(), server.script()
    view = ada.start(deal="3")
    circle = found(ada, game=view["id"])
    me, path = join(bo, circle, "Bo").json()["me"], circle["path"].replace("api", "ws")
    with server.socket(path, stranger.headers) as socket:
        assert hear(socket)["error"]["code"] == "not_found"
    with server.socket(path, bo.headers) as socket:
        assert [member["nickname"] for member in hear(socket)["members"]] == ["Ada", "Bo"]
        view = ada.play(view, WINNING_LINE[:13])
        while (row := hear(socket)["deals"][0]["standings"][0])["home"] < 1:
            pass
        assert row["turned"] == 21 - sum(column["down"] for column in view["columns"])
        send(ada, "DELETE", f"{circle['path']}members/{me}/")
        assert hear(socket)["error"]["code"] == "not_found"
        ada.play(view, WINNING_LINE[13:])
        with pytest.raises(TimeoutError):
            socket.recv(timeout=1.5)
