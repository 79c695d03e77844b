"""A clumsy player goes everywhere, and nothing happens that it did not mean.

To add a screen, write a `@scene` that starts and ends at the table. A dialog that no scene uses fails the test.
"""

import os

import pytest
from playwright.sync_api import expect

from tests.browser.clumsy import Player
from tests.browser.table import PHONE, PHONE_ON_ITS_SIDE, TABLET
from tests.lines import WINNING_LINE
from tests.players import action

SEED = os.environ.get("ALASKA_CLUMSY_SEED", "1")
SETTINGS = {"welcomed": True, "zoom": 1.6}
EVERY_KIND = {
    *(f"{kind} on {place}" for kind in ("double tap", "slip") for place in ("the felt", "a control")),
    *(f"{kind} with a thumb down" for kind in ("tap on the felt", "drag on the felt", "tap on a control")),
    *("hold on the felt", "put-back on the felt", "rotation in a drag", "reload", "Back", "second tab", "no network"),
}
SCENES = []


def scene(function):
    SCENES.append(function)
    return function


def from_menu(player, choice, then, manner=None):
    player.press("Menu", "#menu[open]")
    player.press(choice, then, manner)


def restart(player, manner=None):
    player.act("Restart", "restart", manner)


def start_again(player):
    if player.game["can_undo"]:
        restart(player)


def go_back(player):
    # After a dialog has been used, Back takes two steps, and Playwright returns after the first.
    player.page.go_back()
    player.page.wait_for_selector("#restart")
    player.means()
    player.wait_for_paint()
    player.did("Back")


def first_moves(player):
    for move, manner in zip(WINNING_LINE, ["double", "slip", "thumb", "drag"], strict=False):
        player.play(move, manner)
        assert player.page.locator("#remark").text_content() == "", "The card beneath was tapped"
    # Larger cards on a phone held sideways put the foot of the longest column out of view.
    for _ in range(2):
        player.hand.stroke(player.reach(max(player.table.columns(), key=len)[-1]), lasting=2)
        player.rotate()
    player.means()


@scene
def holds_a_card(player, network):
    player.hand.stroke(player.reach(player.any_move()[:2]), lasting=2)
    player.means()


@scene
def puts_a_card_back(player, network):
    """From beside its place, so that it still overlaps the column that would take it."""
    start_again(player)
    columns = {card: index for index, column in enumerate(player.table.columns()) for card in column}
    move = next(m for m in player.game["legal"] if abs(columns[m[:2]] - columns.get(m[3:], 99)) == 1)
    start, *way, end = player.way_of(move)
    for rest in (start, (start[0] + 0.4 * (end[0] - start[0]), start[1])):
        player.hand.stroke(start, *way, end, rest)
        player.means()


@scene
def taps_a_card_that_cannot_move(player, network):
    stuck = [card for column in player.table.columns() for card in column if not player.game["taps"].get(card)]
    player.tap(
        player.reach(player.chance.choice(stuck)),
        lambda: expect(player.page.locator("#remark")).to_contain_text("The "),
    )
    player.means()


@scene
def rotates_in_a_drag(player, network):
    def rotate():
        expect(player.page.locator(".held").first).to_be_attached()
        player.rotate()
        player.did("rotation in a drag")

    player.hand.stroke(*player.way_of(player.any_move()), meanwhile=rotate)
    player.means()
    player.play()
    player.rotate()


@scene
def takes_things_back(player, network):
    player.play()
    player.act("Undo", "undo", "double")
    player.act("Redo", "redo")
    restart(player, "double")
    player.act("Restore", "recall", "double")


@scene
def takes_a_hint(player, network):
    start_again(player)
    with player.page.expect_response("**/hint/") as hint:
        player.press("Hint", ".hinted")
    player.act("Play it", hint.value.json()["move"], "double")


@scene
def reloads(player, network):
    player.page.reload()
    player.means()
    player.wait_for_paint()
    player.did("reload")


@scene
def plays_in_a_second_tab(player, network):
    first, second = player.page, player.page.context.new_page()
    second.goto("/")
    player.turn_to(second)
    player.play()
    player.turn_to(first)
    player.table.expect_moves(player.game["moves"])
    second.close()
    player.did("second tab")


def play_offline(player, network, move):
    player.table.cut_off(network)
    player.play(move)
    player.table.expect_sign("Offline")
    player.did("no network")


def mend(player, network):
    network.mend()
    player.page.evaluate("dispatchEvent(new Event('online'))")  # as the device would, or the page waits to retry
    player.table.online = True


@scene
def loses_the_network(player, network):
    play_offline(player, network, player.any_move())
    player.press("Hint", lambda: player.table.expect_notice("need to be online"))
    player.act("Undo", "undo", "double")
    mend(player, network)
    player.means()


@scene
def is_told_of_two_games(player, network):
    start_again(player)
    here, there = WINNING_LINE[:2]
    play_offline(player, network, here)
    table, first = player.table, player.game["id"]
    table.post(f"{network.site.url}/api/games/{first}/actions/", action(player.game, move=there))
    mend(player, network)
    table.expect_notice("Both games are kept")
    table.settle()
    player.game = table.view()
    player.meant[player.game["id"]] = player.meant[first]
    player.meant[first] = [*player.meant[first][:-1], there]
    player.press("OK", "#notice:not(:has-text('Both games'))", "double")
    player.means()


@scene
def reads_the_rules(player, network):
    from_menu(player, "How to play", lambda: player.arrive_at("/rules/"), "double")
    assert player.page.url.endswith("/rules/")
    go_back(player)


@scene
def takes_the_lesson(player, network):
    page = player.page
    from_menu(player, "Lessons", lambda: page.wait_for_url("**/lessons/"), "double")
    with page.expect_navigation():
        page.evaluate("setTimeout(() => location.replace('/lesson/'))")  # This keeps the table one step back.
    page.wait_for_url("**/lesson/")
    for step in (2, 3):
        player.table.settle()
        card = page.locator(".hinted").get_attribute("data-card")
        player.tap(player.reach(card), lambda step=step: expect(page.locator("#caption")).to_contain_text(f"{step} of"))
    go_back(player)


@scene
def challenges_a_friend(player, network):
    page = player.page
    from_menu(player, "Challenge a friend", "#challenge[open]", "double")
    page.locator("#nickname").fill("Ada")
    player.press("Get a link", "#invitation[open]", "double")
    player.press("Open the circle", "#leave", "double")
    player.press("Leave this circle", "#sure[open]", "double")
    player.close("Cancel", "double")
    assert len(page.request.get("/api/circles/").json()["circles"]) == 1
    go_back(player)
    page.keyboard.press("Escape")  # Back may bring the dialog too


@scene
def looks_through_the_menu(player, network):
    from_menu(player, "Unfinished games", "#unfinished[open]", "slip")
    player.close()
    player.press("Deal 3", "#this-deal[open]")
    player.close()
    player.press("Pause", "#paused[open]", "double")
    player.close("Resume", "double")
    # A touch screen's menu leaves out these two, which are for a keyboard.
    player.page.keyboard.press("?")
    player.close()
    player.any_move()
    player.page.keyboard.press("m")
    player.act(player.page.locator("#move-list button").first.inner_text(), player.game["legal"][0], "double")


@scene
def changes_a_setting(player, network):
    if not player.control("Settings").is_visible():  # a tablet has it in the bar
        player.press("Menu", "#menu[open]")
    player.press("Settings", "#settings[open]", "double")
    player.press("Four-colour", "[name=fourColours]:checked", "double")
    player.press("Smaller", "#zoom-now:text('145%')", "double")
    player.press("Larger", "#zoom-now:text('160%')")
    player.close(manner="double")


@scene
def visits_the_record(player, network):
    page = player.page
    from_menu(player, "Statistics", lambda: player.arrive_at("/stats/"), "double")
    player.press("Play on another device", "#transfer[open]", "slip")
    player.close()
    player.press("Get a recovery code", "#recovery[open]", "double")
    player.code = page.locator("#recovery-code").input_value()
    player.close()
    player.press("Get a recovery code", "#replace[open]", "double")
    player.close("Keep my code")
    player.press("Get a recovery code", "#replace[open]")
    player.press("Get a new code", "#recovery[open]", "double")
    player.close(manner="double")
    player.press("Delete my data", "#delete[open]", "double")
    expect(page.locator("#understood")).not_to_be_checked()
    player.press("Delete everything", "#delete-all-error", "double")
    player.press("I understand", "#understood:checked", "double")
    player.close("Keep my games", "double")
    go_back(player)


def deals(player, button):
    number = player.page.locator("#deal-number")
    last = number.text_content()
    player.press(button, lambda: expect(number).not_to_have_text(last), "double")
    player.table.settle()
    player.game = player.table.view()
    player.means()


def last_moves(player):
    start_again(player)
    player.table.play_elsewhere(WINNING_LINE[:-1])
    player.means(*WINNING_LINE[:-1])
    player.play(WINNING_LINE[-1], "double")
    player.table.expect_win()
    deals(player, "Play another")
    player.play()
    player.press("New Game", "#new-game[open]", "double")
    deals(player, "Easy")


@pytest.mark.slow
@pytest.mark.parametrize("size", [PHONE, PHONE_ON_ITS_SIDE, TABLET], ids=["phone", "sideways", "tablet"])
def test_a_clumsy_player_does_only_what_it_means(visit, server, network, size):
    player = Player(visit, "/deal/3/", f"{SEED} {size}", size=size, site=network, settings=SETTINGS)
    first_moves(player)
    for each in player.chance.sample(SCENES, len(SCENES)):
        each(player, network)
        if player.chance.random() < 0.4:
            player.play()
    last_moves(player)

    get, witnessed = player.page.request.get, player.witnessed
    assert {game["id"]: player.table.log(game) for game in get("/api/games/").json()["results"]} == player.meant
    assert get("/api/players/me/export/").json()["settings"] == {**SETTINGS, "fourColours": True}
    assert server.script().post("/api/claims/", {"code": player.code}).status_code == 200
    assert witnessed["used"] == witnessed["dialogs"]
    assert EVERY_KIND - witnessed["seen"] == set()
    assert size == TABLET or "a swipe to reach a card" in witnessed["seen"]
