"""What each level promises: how often the model player wins its deals."""

from typing import NamedTuple


class Band(NamedTuple):
    least: float
    most: float


BANDS = {
    ("alaska", "easy"): Band(0.92, 1),
    ("alaska", "normal"): Band(0.15, 0.32),
    ("alaska", "hard"): Band(0, 0),
    # On plain shuffles it wins about ten times as often at Yukon, so Yukon's bands lie higher.
    ("yukon", "easy"): Band(0.92, 1),
    ("yukon", "normal"): Band(0.4, 0.65),
    ("yukon", "hard"): Band(0, 0.03),
    ("russian", "easy"): Band(0.75, 1),
    ("russian", "normal"): Band(0.1, 0.35),
    ("russian", "hard"): Band(0, 0),
}

# The daily challenge, from Monday to Sunday.
DAILY_BANDS = (
    ("normal", Band(0.5, 0.8)),
    ("normal", Band(0.38, 0.55)),
    ("normal", Band(0.28, 0.42)),
    ("normal", Band(0.18, 0.3)),
    ("normal", Band(0.1, 0.2)),
    ("hard", Band(0.04, 0.1)),
    ("hard", Band(0, 0.04)),
)
