"""The levels: each one's rule for spaces, and how often the model player wins its deals."""

from typing import NamedTuple

from .messages import gettext_noop


class Band(NamedTuple):
    least: float
    most: float


class Level(NamedTuple):
    label: str
    promise: str
    any_card: bool  # may fill a space, and not only a King
    bands: dict[str, Band]  # by variant; with none, a deal is a plain shuffle


EASY, NORMAL, HARD, CLASSIC = "easy", "normal", "hard", "classic"
# On plain shuffles the model player wins about ten times as often at Yukon, so Yukon's bands lie higher.
LEVELS = {
    EASY: Level(
        gettext_noop("Easy"),
        gettext_noop("A kind deal. Any card fills a space."),
        any_card=True,
        bands={"alaska": Band(0.92, 1), "yukon": Band(0.92, 1), "russian": Band(0.75, 1)},
    ),
    NORMAL: Level(
        gettext_noop("Normal"),
        gettext_noop("A fair deal that can be won."),
        any_card=False,
        bands={"alaska": Band(0.15, 0.32), "yukon": Band(0.4, 0.65), "russian": Band(0.1, 0.35)},
    ),
    HARD: Level(
        gettext_noop("Hard"),
        gettext_noop("It can be won, but few manage it."),
        any_card=False,
        bands={"alaska": Band(0, 0), "yukon": Band(0, 0.03), "russian": Band(0, 0)},
    ),
    CLASSIC: Level(
        gettext_noop("Classic"), gettext_noop("A plain shuffle, maybe impossible."), any_card=False, bands={}
    ),
}
BANDS = {(variant, name): band for name, level in LEVELS.items() for variant, band in level.bands.items()}

# The daily challenge, from Monday to Sunday.
DAILY_BANDS = (
    (NORMAL, Band(0.5, 0.8)),
    (NORMAL, Band(0.38, 0.55)),
    (NORMAL, Band(0.28, 0.42)),
    (NORMAL, Band(0.18, 0.3)),
    (NORMAL, Band(0.1, 0.2)),
    (HARD, Band(0.04, 0.1)),
    (HARD, Band(0, 0.04)),
)


def ungraded(level: str) -> str:
    """The level under which a deal chosen by number is recorded: only the rule for spaces carries over."""
    return EASY if LEVELS[level].any_card else CLASSIC
