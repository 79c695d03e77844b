"""Unit tests of queue.js, with the answers in the test's hands."""

import pytest

SET_UP = """async () => {
  const { createQueue } = await import("/static/js/table/queue.js");
  window.view = (version, columns, legal) => ({
    version, legal, status: "playing", can_undo: version > 0, foundations: {C: 0, D: 0, H: 0, S: 0},
    columns: columns.map(cards => ({down: 0, up: cards.split(" ").filter(Boolean)})),
    taps: Object.fromEntries(legal.map(move => [move.slice(0, 2), move])),
  });
  Object.assign(window, {sent: [], dropped: []});
  let settle;
  window.queue = createQueue(view(0, ["9D", "TD", "8D", ""], ["9D-TD", "8D-9D"]), {
    send: action => new Promise(resolve => { sent.push(action); settle = resolve; }),
    dropped: intent => dropped.push(intent.card ?? intent.type),
    activeMs: () => 0, changed() {}, answered() {},
  });
  window.answer = reply => { settle(reply); return new Promise(resolve => setTimeout(resolve)); };
  window.tap = card => queue.push({type: "move", card});
}"""


@pytest.fixture
def run(visit):
    page = visit("/rules/")
    page.evaluate(SET_UP)
    return page.evaluate


def test_a_legal_move_is_shown_before_its_answer_and_an_illegal_one_is_not(run):
    shown = "queue.shown().columns.map(column => column.up.join(' '))"
    assert run(f"queue.push({{type: 'move', card: '8D', piles: [1]}}); {shown}") == ["9D", "TD", "8D", ""]
    run("answer({error: {code: 'illegal'}})")
    assert run(f"tap('9D'); {shown}") == ["", "TD 9D", "8D", ""]


def test_later_taps_wait_and_are_read_against_the_next_view(run):
    assert run("tap('9D'); tap('8D'); tap('TD'); sent.length") == 1
    run("answer({game: view(1, ['', 'TD 9D', '8D', ''], ['8D-E'])})")
    run("answer({game: view(2, ['8D', 'TD 9D', '', ''], [])})")
    assert run("sent.map(({move, version}) => [move, version])") == [["9D-TD", 0], ["8D-E", 1]]
    assert run("dropped") == ["TD"]


def test_a_stale_answer_drops_what_was_waiting(run):
    run("tap('9D'); tap('8D'); answer({error: {code: 'stale'}, game: view(4, ['9D', 'TD', '8D', ''], ['8D-9D'])})")
    assert run("sent.length") == 1
    assert run("queue.view().version") == 4
    assert run("queue.busy()") is False


def test_an_older_view_never_replaces_a_newer_one(run):
    run("tap('9D'); queue.receive(view(3, ['9D'], [])); answer({game: view(1, ['TD'], [])})")
    assert run("queue.receive(view(2, ['8D'], [])); queue.view().version") == 3
