import re

import pytest

from tests.lines import WINNING_LINE, WINNING_MOVES
from tests.players import action

pytestmark = pytest.mark.usefixtures("clock")


def begin(script, **order):
    view = script.start(**order)
    return script.act(view, move=view["legal"][0])


def test_looking_at_a_deal_counts_for_nothing(script):
    script.start()
    record = script.record()
    assert record["played"] == 0
    assert record["win_rate"] is None
    assert record["best_moves"] is None
    assert record["days"] == []


def test_every_share_on_the_page_is_written_in_the_players_language(script, client, clock):
    for _ in range(3):
        begin(script)
        clock.advance(days=1)
    client.cookies["alaska_player"] = script.token
    page = client.get("/stats/", headers={"Accept-Language": "fr"}).text
    assert re.findall(r'data-value="0.000">([^<]*)', page) == ["0\u00a0%"] * 3


def test_the_page_opens_on_a_variant_that_was_played(script, client):
    begin(script, deal="1", variant="yukon")
    script.start(deal="1", variant="russian")
    client.cookies["alaska_player"] = script.token
    assert client.get("/stats/").context["variant"] == "yukon"
    assert "You have not played yet" not in client.get("/stats/?variant=alaska").text
    assert script.record()["played"] == 0


def test_the_page_opens_on_the_variant_played_last(script, client):
    for variant in ("alaska", "russian", "yukon", "russian"):
        begin(script, deal="1", variant=variant)
    client.cookies["alaska_player"] = script.token
    assert client.get("/stats/").context["variant"] == "russian"


def test_the_history_pages_through_every_started_game_repeats_included(script, client):
    script.win()
    for _ in range(15):
        begin(script, deal="1")
    script.start(deal="2")
    client.cookies["alaska_player"] = script.token
    first, second = client.get("/stats/").text, client.get("/stats/?page=2").text
    assert "Page 1 of 2" in first
    assert first.count("Unfinished · Deal 1") == 15
    assert "11 Mar 2026 · 1 move<" in first
    assert second.count("/replay/") == 1
    assert "Won · Deal 3" in second
    replay = client.get(re.search(r'href="([^"]+/replay/[^"]*)"', second)[1])
    assert replay.context["way_out"] == "/stats/?variant=alaska&page=2#history"


def test_a_win_its_resend_and_a_second_tab_store_one_win(script):
    view = script.play(script.start(deal="3"), WINNING_LINE[:-1])
    last = action(view, move=WINNING_LINE[-1])
    statuses = [script.submit(view, body).status_code for body in (last, last, last | {"action_id": "other tab"})]
    deal = script.get("/api/deals/3/").json()
    assert statuses == [200, 200, 409]
    assert script.record()["played"] == 1
    assert script.record()["won"] == 1
    assert deal["played"] == 1
    assert deal["won"] == 1


def test_figures_by_level_with_unassisted_wins_apart_and_repeats_left_out(script, clock):
    view = script.play(script.start(deal="3"), WINNING_LINE[:1])
    clock.advance(seconds=100)
    script.play(view, WINNING_LINE[1:])
    script.win()
    view = script.start(level="easy")
    script.post(f"/api/games/{view['id']}/hint/")
    script.finish(view)
    record = script.record()
    assert record["played"] == 2
    assert record["won"] == 2
    assert record["best_seconds"] == 0
    assert record["average_seconds"] == 50
    assert record["unassisted"] == record["levels"]["classic"]["unassisted"]
    assert record["unassisted"]["best_moves"] == WINNING_MOVES
    assert record["unassisted"]["best_seconds"] == 100
    assert record["days"] == [{"date": "2026-03-11", "played": 2, "won": 2}]


def test_a_game_in_play_breaks_no_streak_until_it_is_left(script, clock):
    script.win()
    begin(script, deal="1")
    clock.advance(days=25)
    assert script.record()["streak"] == {"current": 1, "best": 1}
    script.start(deal="2")
    assert script.record()["streak"] == {"current": 0, "best": 1}


def test_a_deal_shows_how_everyone_did_under_each_rule_for_spaces(new_script):
    for detours in (0, 1, 5):
        player = new_script()
        view = player.start(deal="3")
        for _ in range(detours):
            view = player.act(player.act(view, move=WINNING_LINE[0]), "undo")
        player.play(view, WINNING_LINE)
    begin(new_script(), deal="3")
    figures = player.get("/api/deals/%233/").json()
    assert figures["played"] == 4
    assert figures["won"] == 3
    assert figures["best_moves"] == WINNING_MOVES
    assert figures["typical_moves"] == WINNING_MOVES + 1
    assert player.get("/api/deals/3/?level=easy").json()["played"] == 0
