"""A browser sends the same cookies to every site on one host, such as a demo or a site with the wrong data folder."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.lines import WINNING_LINE
from tests.server import Server


@pytest.mark.parametrize("is_demo", [False, True], ids=["empty", "demo"])
def test_a_player_gets_their_games_back_after_another_site_ran_at_the_same_address(open_table, tmp_path, is_demo):
    real, other = (Server(tmp_path / name, DATABASE_URL="") for name in ("real", "other"))
    if is_demo:
        with closing(sqlite3.connect(other.folder / "alaska.sqlite3")) as database, database:
            database.execute("INSERT INTO games_trial DEFAULT VALUES")
    with real:
        table = open_table(site=real)
        table.play(WINNING_LINE[:2])
    other.port = real.port
    with other:
        table.page.goto("/")
        expect(table.page.locator("#messages")).to_contain_text("demo site" if is_demo else "as a new player")
    with real:
        table.page.goto("/stats/")
        table.page.get_by_role("link", name="Resume").click()
        table.expect_moves(2)
        table.settle()
        expect(table.page.locator("#messages")).not_to_contain_text("new player")
        table.play_any_move()
        assert [game["moves"] for game in table.games() if game["deal"] == "3"] == [3]
