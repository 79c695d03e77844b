"""What each level promises: how often the model player wins its deals."""

from typing import NamedTuple


class Band(NamedTuple):
    least: float
    most: float


BANDS = {
    ("alaska", "easy"): Band(0.92, 1),
    ("alaska", "normal"): Band(0.15, 0.32),
    ("alaska", "hard"): Band(0, 0),
}
