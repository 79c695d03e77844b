"""The difficulty that staff have set for each level and for the dailies, and the history of its changes."""

from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.common.days import DAILY_VARIANT
from games.engine.levels import DAILIES, DAILY_STEPS, STEPS
from games.models import LEVEL_LABELS, Source, Tuning
from stats.selectors.filters import Filters


class Change(NamedTuple):
    made: Tuning

    @property
    def label(self) -> str:
        since = date_format(self.made.since, "j M Y")
        return f"{_label(self.made.level)}: {_step_name(self.made.step).lower()}, from {since}"

    def affects(self, filters: Filters) -> bool:
        daily = self.made.level == DAILIES
        return (
            filters.first <= self.made.since <= filters.last
            and filters.source in (None, Source.DAILY if daily else Source.DEALT)
            and (daily or filters.level in (None, self.made.level))
        )


class Difficulty(NamedTuple):
    level: str
    label: str
    steps: list[int]  # The settings that staff can choose, from the easiest to the hardest.
    last: Tuning | None

    @property
    def step(self) -> int:
        return self.last.step if self.last else 0

    @property
    def setting(self) -> str:
        return Change(self.last).label if self.last else f"{self.label}: {_step_name(0).lower()}"

    @property
    def choices(self) -> list[tuple[int, str]]:
        return [(step, _step_name(step)) for step in self.steps]


def changes_of(*variants: str) -> list[Change]:
    """Returns the variants' tuning changes, newest first."""
    return [*map(Change, Tuning.objects.filter(variant__in=variants).order_by("-pk"))]


def effective_changes(changes: list[Change]) -> list[Change]:
    """Returns the changes, newest first, without those that were replaced or undone on the day they took effect."""
    last_of_day = {(change.made.level, change.made.since): change for change in reversed(changes)}
    steps: dict[str, int] = {}
    found = []
    for (level, _since), change in last_of_day.items():
        if steps.get(level, 0) != change.made.step:
            found.append(change)
        steps[level] = change.made.step
    return found[::-1]


def difficulties_of(variant: str, changes: list[Change]) -> list[Difficulty]:
    offered = {level: [*steps] for (its_variant, level), steps in STEPS.items() if its_variant == variant}
    if variant == DAILY_VARIANT:
        offered[DAILIES] = [*DAILY_STEPS]
    last = {change.made.level: change.made for change in reversed(changes)}
    return [
        Difficulty(level, _label(level), sorted(steps, reverse=True), last.get(level))
        for level, steps in offered.items()
    ]


def _label(level: str) -> str:
    return _("Daily challenge") if level == DAILIES else str(LEVEL_LABELS[level])


def _step_name(step: int) -> str:
    return {2: _("Much easier"), 1: _("Easier"), 0: _("Default"), -1: _("Harder"), -2: _("Much harder")}[step]
