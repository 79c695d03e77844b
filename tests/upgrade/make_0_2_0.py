"""Makes the site that stands for release 0.2.0 (commit 0bd20fd), with a browser. making.py says how to run it."""

import sys
from collections import defaultdict
from datetime import timedelta

from django.conf import settings
from making import DAY, SECRET_KEY, begin, clock, replies_to, save, send, start_site

from games.models import Game
from games.services import moderation
from tests.browser.chromium import FOR_SPEED, chromium
from tests.browser.proxy import Proxy
from tests.browser.table import DESKTOP, STEADY, Table
from tests.lines import WINNING_LINE, winning_line
from tests.players import Script
from tests.server import Server
from tests.services import eventually

LATER_DAYS = ["2026-03-12", "2026-03-13", "2026-03-14"]
# This is the `alaska` command with its clock set back, so that the browser's games have dates like all the others.
LAUNCHER = """#!{python}
from datetime import UTC, datetime
from django.utils import timezone

offset = datetime.fromisoformat("{now}") - datetime.now(UTC)
timezone.now = lambda: datetime.now(UTC) + offset
if __name__ == "__main__":
    from alaska_site.cli import main

    main()
"""


def add_circles(players):
    """Returns each circle's id and link, by its founder."""
    ada, bo, cy = players["circle_founder"], players["gave_up_a_deal"], players["founder_of_unnamed_circle"]
    won = ada.win()
    family = ada.post("/api/circles/", {"nickname": "Ada", "name": "Família", "game": won["id"]}).json()
    path = f"/api/circles/{family['id']}/"
    for player, nickname in [(bo, "Bo"), (cy, "Cy")]:
        assert player.post("/api/circles/join/", {"code": family["link"], "nickname": nickname}).status_code == 200
    begin(bo, 2, deal="3")
    assert bo.post(f"{path}concessions/", {"game": won["id"]}).status_code == 204
    shared = begin(cy, 3, variant="yukon", level="easy")
    assert cy.post(f"{path}deals/", {"game": shared["id"]}).status_code < 300
    unnamed = cy.post("/api/circles/", {"nickname": "Cyrus", "game": shared["id"]}).json()
    founded = {"circle_founder": family, "founder_of_unnamed_circle": unnamed}
    return {name: {"id": circle["id"], "link": circle["link"]} for name, circle in founded.items()}


def add_disputed_results(players):
    """Adds a player for each way in which 0.2.0 miscounts a result. Returns the path of the deal won in no time."""
    player, phone = players["win_became_repeat_after_join"], Script(send)
    begin(player, 1, deal="8")
    phone.finish(phone.start(deal="8"))
    phone.join(player)

    player = players["first_game_won_after_hints_in_second"]
    first, second = begin(player, 1, deal="3"), player.start(deal="3")
    for _ in range(2):
        second = player.act(second, move=player.post(f"/api/games/{second['id']}/hint/").json()["move"])
    player.play(first, winning_line(first)[1:])

    player = players["second_game_won_after_moves_in_first"]
    player.play(player.start(deal="3"), WINNING_LINE[:4])
    player.win()

    player = players["moved_in_lost_game_after_three_wins"]
    player.finish(player.start(level="easy"))
    lost = begin(player, 1, level="easy")
    for _ in range(3):
        player.finish(player.start(level="easy"))
    player.play(lost, winning_line(lost)[1:2])

    player = players["won_with_zero_active_ms"]
    view = player.start(level="easy")
    for move in winning_line(view):
        view = player.act(view, move=move, active_ms=0)
    return f"deals/{view['deal']}/?level=easy"


def add_dailies(players):
    """Plays on each of LATER_DAYS and the day after. The daily that is won late lies between two other wins."""
    punctual, late = players["daily_won_on_its_day"], players["daily_won_two_days_late"]
    clock.now += timedelta(days=1)
    for player in (punctual, late):
        player.finish(player.start(daily=LATER_DAYS[0]))
    clock.now += timedelta(days=1)
    begun = begin(late, 1, daily=LATER_DAYS[1])
    clock.now += timedelta(days=1)
    late.finish(late.start(daily=LATER_DAYS[2]))
    clock.now += timedelta(days=1)
    late.play(begun, winning_line(begun)[1:])

    player, closed = players["closed_daily_won_after_move_by_deal_link"], Game.objects.filter(daily=DAY).first()
    begin(player, 1, deal=str(closed.deal), level=closed.level)
    player.finish(player.start(daily=DAY))


def play_in_browser():
    """Plays on the real page, and loses the network part way. Returns what the browser stored and must deliver."""

    def line_on_table():
        number = table.page.locator("#deal-number").inner_text().strip("#")
        return number, winning_line({"deal": number, "variant": "alaska", "level": "normal"})

    site = Server(settings.DATA_DIR, ALASKA_SECRET_KEY=SECRET_KEY, ALASKA_TIME_ZONE="UTC")
    site.program = settings.DATA_DIR / "launcher"
    site.program.write_text(LAUNCHER.format(python=sys.executable, now=clock.now.isoformat()))
    site.program.chmod(0o700)
    with site, Proxy(site) as network, chromium(*FOR_SPEED) as browser:
        context = browser.new_context(
            base_url=network.url, viewport=DESKTOP, reduced_motion="reduce", service_workers="block"
        )
        context.clock.set_system_time(clock.now)
        context.add_init_script(STEADY)
        page = context.new_page()
        page.goto("/?level=normal")
        table = Table(page)
        known, known_line = line_on_table()
        table.play(known_line[:2])
        table.choose("Four colours")
        eventually(lambda: page.evaluate("localStorage.unsent") == "{}")
        eventually(lambda: sum("reserve" in record and record["reserve"] for record in table.kept()) == 3)

        table.cut_off(network)
        table.play(known_line[2:5])
        table.expect_moves(5)
        table.press("New Game")
        page.locator("#levels").get_by_role("button", name="Normal").click()
        table.expect_moves(0)
        table.settle()
        reserve, reserve_line = line_on_table()
        table.play(reserve_line[:4])
        table.expect_moves(4)
        table.choose("Dark")
        state, token = context.storage_state(indexed_db=True), table.cookie("alaska_player")
        assert sum(bool(record.get("reserve")) for record in table.kept()) == 2
    clock.now += timedelta(hours=1)
    moves = {known: known_line[:5], reserve: reserve_line[:4]}
    return {"state": state, "token": token, "moves_by_deal": moves}


def main():
    players, said = start_site()
    players = defaultdict(lambda: Script(send), players)
    keen = players["keen"]
    second_code = keen.post("/api/recovery-codes/", {"keep_old": True}).json()["code"]
    chosen = {"language": "de", "theme": "wine", "zoom": 1.25, "leftHanded": True}
    assert keen.patch("/api/players/me/settings/", chosen).status_code == 200
    circles = add_circles(players)
    paths = defaultdict(list, {name: [f"circles/{circle['id']}/"] for name, circle in circles.items()})
    paths["won_with_zero_active_ms"] = [add_disputed_results(players)]
    add_dailies(players)
    for name in ("daily_won_on_its_day", "daily_won_two_days_late"):
        paths[name] = [f"daily/{day}/" for day in LATER_DAYS]
    browser = play_in_browser()
    moderation.tune("alaska", "hard", 1, "operator")
    moderation.tune("alaska", "daily", -1, "operator")

    said |= {"secret_key": SECRET_KEY, "second_recovery_code": second_code, "circles": circles}
    said["players"] = {name: replies_to(player, *paths[name]) for name, player in players.items()}
    save("0.2.0", replies=said, browser=browser)


if __name__ == "__main__":
    main()
