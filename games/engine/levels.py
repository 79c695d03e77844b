"""The levels: each one's rule for spaces, and how often the model player wins its deals."""

from typing import NamedTuple

from .messages import gettext_noop


class Band(NamedTuple):
    least: float
    most: float


class Level(NamedTuple):
    label: str
    promise: str
    any_card: bool  # True if any card may fill a space, and not only a King.
    # The model player's range of win rates for each variant. A level with none deals plain shuffles.
    bands: dict[str, Band]


# A deal is fair if the expert wins it under this many seeds, so that the win does not depend on one close decision.
FAIR_SEEDS = 4
EASY, NORMAL, HARD, CLASSIC = "easy", "normal", "hard", "classic"
# On plain shuffles the model player wins about ten times as often at Yukon, so Yukon's bands lie higher.
LEVELS = {
    EASY: Level(
        gettext_noop("Easy"),
        gettext_noop("Easy to win. Any card can fill an empty column."),
        any_card=True,
        bands={"alaska": Band(0.92, 1), "yukon": Band(0.92, 1), "russian": Band(0.75, 1)},
    ),
    NORMAL: Level(
        gettext_noop("Normal"),
        gettext_noop("Winnable with good play."),
        any_card=False,
        bands={"alaska": Band(0.15, 0.32), "yukon": Band(0.4, 0.65), "russian": Band(0.1, 0.35)},
    ),
    HARD: Level(
        gettext_noop("Hard"),
        gettext_noop("Winnable with very good play."),
        any_card=False,
        bands={"alaska": Band(0, 0), "yukon": Band(0, 0.03), "russian": Band(0, 0)},
    ),
    CLASSIC: Level(
        gettext_noop("Classic"), gettext_noop("A random deal. It may not be winnable."), any_card=False, bands={}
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

# Staff can move a level's band by steps, where a positive step is easier. Only these bands are offered, because grading
# would never end for a band that no deal falls in. A test finds a deal in each.
DAILIES = "daily"  # Tuning uses this as the level name of the daily challenge.
_EASY_STEPS = {-2: Band(0.6, 0.8), -1: Band(0.78, 0.92), 1: Band(0.97, 1)}
# There is no harder step, because the usual band is already no wins.
_HARD_STEPS = {1: Band(0.02, 0.06), 2: Band(0.04, 0.12)}
_OTHER_BANDS = {
    ("alaska", EASY): _EASY_STEPS,
    ("yukon", EASY): _EASY_STEPS,
    ("russian", EASY): {-2: Band(0.45, 0.65), -1: Band(0.6, 0.8), 1: Band(0.9, 1)},
    ("alaska", NORMAL): {-2: Band(0.04, 0.12), -1: Band(0.08, 0.2), 1: Band(0.28, 0.48), 2: Band(0.45, 0.7)},
    ("yukon", NORMAL): {-2: Band(0.12, 0.3), -1: Band(0.25, 0.48), 1: Band(0.55, 0.75), 2: Band(0.7, 0.88)},
    ("russian", NORMAL): {-2: Band(0.02, 0.1), -1: Band(0.05, 0.2), 1: Band(0.2, 0.5), 2: Band(0.35, 0.7)},
    ("alaska", HARD): _HARD_STEPS,
    ("yukon", HARD): {-1: Band(0, 0), 1: Band(0.02, 0.1), 2: Band(0.08, 0.2)},
    ("russian", HARD): _HARD_STEPS,
}
STEPS = {shelf: {0: band, **_OTHER_BANDS[shelf]} for shelf, band in BANDS.items()}
# Each step shifts the week's bands by one day, so the week is padded with two bands at each end.
_LONGER_WEEK = (Band(0.7, 1), Band(0.6, 0.9), *(band for _, band in DAILY_BANDS), Band(0, 0), Band(0, 0))
DAILY_STEPS = {step: _LONGER_WEEK[2 - step : 9 - step] for step in range(-2, 3)}


def ungraded(level: str) -> str:
    """The level under which a deal chosen by number is recorded: only the rule for spaces carries over."""
    return EASY if LEVELS[level].any_card else CLASSIC
