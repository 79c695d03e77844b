"""Games whose results are known."""

from games.engine.deals import deal
from games.engine.history import History
from games.engine.legal import legal_moves
from games.engine.rules import rules_for

# Wins deal 3: its last move lets the table clear itself.
_DEAL_3 = """
4C-5C 7C-8C 9H-TH 4H-5H QD-KD JD-QD 5H-6H AH-2H 4S-5S KS-QS 2H-3H KH-E AS-F TS-9S TC-JC 8S-7S TH-JH AD-2D TS-JS
9S-TS 8S-9S 2S-F AC-F 7S-8S 5C-6C AH-F 2H-F 3H-F 2D-3D KS-E JS-QS 3D-4D 4H-F 5H-F 6H-F 6D-5D AD-F 2D-F 3D-F 5D-4D
JH-QH 5S-6S 3S-4S 3C-4C 6S-7S KD-E QH-KH 8C-9C 9C-TC 9D-TD 6C-7C TD-JD 8D-9D QS-KS 7D-8D 6D-7D 5D-6D 4D-F
"""
WINNING_LINE = _DEAL_3.split()
WINNING_MOVES = 97  # with the clearing

# Leaves deal 3 with no legal move.
LOSING_LINE = ["4H-5H", "7C-8C", "KD-QD", "4C-5C", "5S-4S", "9H-TH", "AH-2H", "3C-4C"]


def winning_line(view, number=None):
    """From the deal to the move after which the table clears itself."""
    from games.engine.solver.solve import solve  # only now that the settings have said where compiled code is kept

    if not (number := number or view["deal"]):
        from games.models import Game

        number = Game.objects.get(pk=view["id"]).deal
    rules, history, moves = rules_for(view["variant"], view["level"]), History(deal(int(number))), []
    for step in solve(rules, history.position, 10**6).line:
        if not history.position.won:
            history = history.play(rules, step.move)
            moves.append(str(step.move))
    return moves


def long_column(length):
    """A deal, and moves that pile exactly this many face-up cards on the six face-down cards of the last column."""
    rules = rules_for("alaska", "classic")
    for number in range(1, 2000):
        history, moves = History(deal(number)), []
        while len(moves) < 8 and (legal := legal_moves(rules, history.position)):
            moves.append(max(legal, key=lambda move: len(history.play(rules, move).position.columns[6])))
            history = history.play(rules, moves[-1])
            if history.position.down[6] == 6 and len(history.position.columns[6]) == 6 + length:
                return number, [str(move) for move in moves]
    raise LookupError
