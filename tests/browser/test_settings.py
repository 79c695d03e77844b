import re

import pytest
from playwright.sync_api import expect

from games.inputs.settings import CARD_BACKS
from tests.browser.table import SMALL_PHONE
from tests.lines import WINNING_LINE
from tests.services import eventually

COUNT_BURSTS = """
const start = AudioBufferSourceNode.prototype.start;
window.bursts = 0;
AudioBufferSourceNode.prototype.start = function (...when) { window.bursts++; start.apply(this, when); };
"""
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_settings_take_effect_and_are_remembered(open_table):
    table = open_table("/deal/1/")

    def look():
        return (
            table.page.evaluate("getComputedStyle(felt).backgroundColor"),
            table.card("3D").locator(".face").evaluate("face => getComputedStyle(face).color"),
            table.place_for("AC-F").bounding_box()["x"] > table.card("3D").bounding_box()["x"],
            table.page.locator("#clock").is_visible(),
            table.card("3D").bounding_box()["width"],
        )

    usual = look()
    table.choose("Dark", "Four-colour", "Left-handed", "Hide the timer")
    table.press("Settings")
    table.press("Larger")
    chosen = look()
    assert all(old != new for old, new in zip(usual, chosen, strict=True))
    table.page.reload()
    table.settle()
    assert look() == chosen


def test_sound_plays_only_when_it_is_on(open_table):
    table = open_table(prepare=lambda page: page.add_init_script(COUNT_BURSTS))
    table.play(WINNING_LINE[:2])
    assert table.page.evaluate("bursts") == 0
    table.choose("Sound")
    sample = eventually(lambda: table.page.evaluate("bursts"))
    table.play(WINNING_LINE[2:3])
    eventually(lambda: table.page.evaluate("bursts") > sample)


def test_a_card_back_is_fetched_only_when_wanted_and_is_remembered(open_table):
    fetched = []
    table = open_table(prepare=lambda page: page.on("request", lambda request: fetched.append(request.url)))
    assert not [url for url in fetched if re.search("back-(ruby|glacier|gold)", url)]
    table.choose("Ruby")
    eventually(lambda: table.post("/api/seat/", {"want": "resumed"})["settings"].get("cardBack") == "ruby")
    table.page.goto("/lesson/")
    expect(table.page.locator("html")).to_have_attribute("data-card-back", "ruby")


def test_every_card_back_is_kept_for_playing_offline(open_table):
    page = open_table(service_workers="allow").page
    eventually(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))
    kept = page.evaluate("async () => (await (await caches.open((await caches.keys())[0])).keys()).map(r => r.url)")
    assert set(re.findall(r"/back-(\w+)", " ".join(kept))) == set(CARD_BACKS)


def win_with_a_fake_clock(open_table, **options):
    table = open_table(prepare=lambda page: page.clock.install(), **options)
    table.play_elsewhere(WINNING_LINE[:-1])
    table.play(WINNING_LINE[-1:])
    return table


def cascade_after_a_second(table):
    table.expect_win()
    table.page.clock.run_for(1000)
    return table.page.locator("#cascade .face")


@pytest.mark.slow
def test_a_win_cascades_until_its_dialog_closes_but_not_when_it_is_opened_again(open_table):
    table = win_with_a_fake_clock(open_table, motion=True, size=SMALL_PHONE)
    cards = cascade_after_a_second(table)
    assert cards.count() > 4
    table.page.locator("#won").get_by_role("button", name="Close").click()
    expect(table.page.locator("#board")).not_to_have_class(re.compile("cascading"), timeout=1000)
    table.page.clock.run_for(1000)
    assert cards.count() == 0

    table.page.goto(f"/games/{table.view()['id']}/")
    assert cascade_after_a_second(table).count() == 0


def test_there_is_no_cascade_with_reduced_motion(open_table):
    assert cascade_after_a_second(win_with_a_fake_clock(open_table)).count() == 0


def test_fullscreen_works_and_is_not_offered_where_there_is_none(open_table):
    table = open_table()
    table.press("Fullscreen")
    expect(table.page.get_by_role("button", name="Fullscreen", pressed=True)).to_be_visible()
    none = "Object.defineProperty(document, 'fullscreenEnabled', {value: false})"
    other = open_table(prepare=lambda page: page.add_init_script(none))
    expect(other.page.get_by_role("button", name="Fullscreen")).to_have_count(0)


def test_pointing_lights_neighbours_and_dragging_lights_targets(open_table):
    table = open_table("/deal/1/")
    x, y = table.point_on(table.card("9C"))
    table.page.mouse.move(x, y)
    assert table.marked("neighbour") == {"8C", "TC"}
    table.page.mouse.move(*table.point_on(table.card("4D")))
    assert table.marked("neighbour") == {"3D"}  # the 5 is face down
    table.page.mouse.down()
    table.page.mouse.move(x + 300, y + 100)
    assert table.marked("target") == {"3D"}


@pytest.mark.parametrize("typed", ["#1,234", " 1 234", "https://elsewhere.example/deal/1234/"])
def test_the_deal_box_reads_numbers_as_people_type_them(open_table, typed):
    table = open_table()
    table.press("New Game")
    table.page.get_by_text("deal number or link").click()
    table.page.get_by_label("deal number or link").fill(typed)
    table.press("Play")
    expect(table.page.locator("#level")).to_have_text("Deal 1234")


def test_the_deal_has_a_link_to_copy(open_table, server):
    table = open_table("/deal/7/?level=easy", permissions=["clipboard-read", "clipboard-write"])
    table.page.locator("#deal").click()
    table.press("Copy link")
    expect(table.page.locator("#copied")).to_have_text("Copied.")
    assert table.page.evaluate("navigator.clipboard.readText()") == f"{server.url}/deal/7/?level=easy"


def test_ten_hidden_minutes_add_nothing(open_table):
    table = open_table(prepare=lambda page: page.clock.install())
    table.play(WINNING_LINE[:1])
    table.page.evaluate(SET_HIDDEN, True)
    table.page.clock.fast_forward("10:00")
    table.page.evaluate(SET_HIDDEN, False)
    table.page.clock.fast_forward("01:00")
    expect(table.page.locator("#time")).to_contain_text("1:")


def test_wins_are_counted_at_once_and_once_only(open_table):
    table = open_table(motion=True)
    table.play_elsewhere(WINNING_LINE[:-1])
    table.play(WINNING_LINE[-1:])
    table.expect_win()
    expect(table.page.locator("#wins")).to_have_text("1")
    table.page.goto(f"/games/{table.view()['id']}/")
    table.settle()
    expect(table.page.locator("#wins")).to_have_text("1")


@pytest.mark.slow
def test_a_first_visit_gets_one_explanation(open_table):
    table = open_table(settings={}, size=SMALL_PHONE)
    table.press("Got it")
    table.page.reload()
    table.settle()
    expect(table.page.locator("#notice")).to_be_empty()


def test_reduced_motion_is_respected(open_table):
    spy = "const {animate} = Element.prototype; Element.prototype.animate = function (...a) {%s}"
    spy %= "window.animated = true; return animate.apply(this, a)"
    for motion in (True, False):
        table = open_table(motion=motion, prepare=lambda page: page.add_init_script(spy))
        table.play(WINNING_LINE[:1])
        assert table.page.evaluate("window.animated ?? false") == motion


def test_fullscreen_is_offered_under_safaris_own_names(open_table):
    safari = "Object.defineProperty(document, 'fullscreenEnabled', {value: undefined})"
    table = open_table(prepare=lambda page: page.add_init_script(safari))
    expect(table.page.get_by_role("button", name="Fullscreen")).to_be_visible()


def test_a_first_launch_from_the_home_screen_offers_the_way_to_ones_games(open_table):
    table = open_table(settings={}, prepare=lambda page: page.add_init_script("navigator.standalone = true"))
    table.press("I have a code")
    table.page.wait_for_url("**/transfer/")


def test_forced_colours_leave_suits_and_the_chosen_variant_visible(open_table):
    table = open_table(forced_colors="active")
    expect(table.page.locator(".slot").first).to_have_css("background-color", "rgba(0, 0, 0, 0.12)")
    expect(table.page.locator("#felt")).to_have_css("background-color", "rgb(23, 105, 74)")
    expect(table.page.locator("html")).to_have_css("color-scheme", re.compile("light"))
    table.press("New Game")
    expect(table.page.locator("#variants :checked + span")).to_have_css("outline-style", "solid")
