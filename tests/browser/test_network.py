import json
import signal

from playwright.sync_api import expect

from tests.lines import WINNING_LINE
from tests.server import Server, on_linux

DELAYED = """
const send = WebSocket.prototype.send;
window.sent = 0;
WebSocket.prototype.send = function (text) { window.sent++; setTimeout(() => send.call(this, text), 300); };
"""
NEXT_FRAME = """card => new Promise(resolve => board.addEventListener("pointerup", () => {
  const node = document.querySelector(`[data-card="${card}"]`);
  requestAnimationFrame(() => resolve(window.moving = node.getAnimations().length > 0 && board.ariaBusy === "true"));
}))"""


def logged_moves(table):
    log = table.page.request.get(f"/api/games/{table.view()['id']}/log/").json()
    return [entry["move"] for entry in log["results"]]


def test_on_a_slow_link_a_move_starts_in_the_next_frame(open_table):
    table = open_table(motion=True, prepare=lambda page: page.add_init_script(DELAYED))
    table.page.evaluate(f"void ({NEXT_FRAME})('7C')")
    table.tap("7C")
    table.settle()
    assert table.page.evaluate("moving") is True
    assert table.page.evaluate("sent") == 1


def test_ten_quick_taps_on_a_slow_link_all_land_in_order(open_table):
    table = open_table("/deal/1/", prepare=lambda page: page.add_init_script(DELAYED))
    view, moves = table.view(), []
    shown = {card for column in table.columns() for card in column}
    rehearsal = open_table("/deal/1/")
    while len(moves) < 10:
        view = rehearsal.view()
        moves.append(next(move for card, move in view["taps"].items() if card in shown))
        rehearsal.play_elsewhere(moves[-1:])
    for move in moves:
        table.card(move[:2]).dispatch_event("click")
    table.settle()
    assert logged_moves(table) == moves


def test_a_lost_answer_doubles_nothing(open_table):
    lost = []

    def lose_one_answer(socket):
        server = socket.connect_to_server()
        server.on_message(lambda text: lost.append(text) if not lost and "action_id" in text else socket.send(text))

    table = open_table(prepare=lambda page: page.route_web_socket("**/ws/**", lose_one_answer))
    table.play(WINNING_LINE[:2])
    assert json.loads(lost[0])["game"]["version"] == 1
    assert logged_moves(table) == WINNING_LINE[:2]


@on_linux
def test_the_page_keeps_a_move_while_the_disk_is_full(open_table, tmp_path):
    with Server(tmp_path, DATABASE_URL="") as site:
        table = open_table(site=site)
        site.limit_files(1)
        table.drag(WINNING_LINE[0])
        expect(table.page.locator("#offline")).to_be_visible()
        site.limit_files(None)
        table.expect_moves(1)
        assert logged_moves(table) == WINNING_LINE[:1]


def test_play_resumes_by_itself_after_the_server_is_killed(open_table, tmp_path):
    with Server(tmp_path) as site:
        table = open_table(site=site)
        table.play(WINNING_LINE[:1])
        site.stop(signal.SIGKILL)
        table.drag(WINNING_LINE[1])
        expect(table.page.locator("#offline")).to_be_visible()
        site.start()
        table.expect_moves(2)
        expect(table.page.locator("#offline")).to_be_hidden()
        assert logged_moves(table) == WINNING_LINE[:2]
