"""Decides whether each level is too hard or too easy for people, and which tuning step would correct it."""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.engine.levels import EASY, HARD, NORMAL, Band
from games.models import VARIANT_LABELS, Source
from stats.dashboard.results import Results, ResultsTable
from stats.dashboard.tuning import Change, Difficulty, difficulties_of, effective_changes
from stats.selectors.filters import Filters
from stats.selectors.reports import SMALL_SAMPLE

# The share of games that people should win. These ranges are our judgement and have not been measured. They are
# mostly higher than the model player's bands, because people use Undo and the model player does not.
TARGETS = {
    "alaska": {EASY: Band(0.7, 1), NORMAL: Band(0.25, 0.65), HARD: Band(0.02, 0.25)},
    "yukon": {EASY: Band(0.7, 1), NORMAL: Band(0.4, 0.8), HARD: Band(0.02, 0.3)},
    "russian": {EASY: Band(0.6, 1), NORMAL: Band(0.2, 0.65), HARD: Band(0.02, 0.25)},
}


class Verdict(NamedTuple):
    text: str
    step: int | None = None  # The tuning step to offer, if the level is too hard or too easy.


class LevelCheck(NamedTuple):
    variant: str
    difficulty: Difficulty
    results: Results
    verdict: Verdict
    note: str = ""

    @property
    def name(self) -> str:
        return f"{VARIANT_LABELS[self.variant]} {self.difficulty.label}"

    @property
    def target(self) -> Band:
        return TARGETS[self.variant][self.difficulty.level]

    @property
    def target_label(self) -> str:
        return f"{100 * self.target.least:.0f}–{self.target.most:.0%}"

    @property
    def target_width(self) -> int:
        return round(100 * (self.target.most - self.target.least))

    @property
    def offer(self) -> str:
        """The label of the button that corrects the level, or "" if there is no such button."""
        if self.verdict.step is None:
            return ""
        return (_("Make %s easier") if self.verdict.step > self.difficulty.step else _("Make %s harder")) % self.name


def judge(results: Results, target: Band, difficulty: Difficulty) -> Verdict:
    """Compares the 95% intervals with the target range.

    "Too hard" counts wins with help and "too easy" does not, so the use of hints alone can cause neither verdict.
    """
    if results.all_wins["played"] < SMALL_SAMPLE:
        return Verdict(_("too few games to tell"))
    easier, harder = difficulty.step + 1, difficulty.step - 1
    if results.all_wins["high"] < target.least:
        if easier not in difficulty.steps:
            return Verdict(_("too hard, even at its easiest setting"))
        return Verdict(_("too hard"), easier)
    if results.without_help["low"] > target.most:
        if harder not in difficulty.steps:
            return Verdict(_("too easy, even at its hardest setting"))
        return Verdict(_("too easy"), harder)
    if results.all_wins["won"] < target.least * results.all_wins["played"]:
        return Verdict(_("below target, but too early to tell"))
    if results.without_help["won"] > target.most * results.all_wins["played"]:
        return Verdict(_("above target, but too early to tell"))
    return Verdict(_("no change needed"))


def level_checks(filters: Filters, table: ResultsTable, changes: list[Change]) -> Iterator[LevelCheck]:
    """Judges every graded level of every variant by the games that were dealt at its present setting."""
    for variant, targets in TARGETS.items():
        its_changes = effective_changes([change for change in changes if change.made.variant == variant])
        for difficulty in difficulties_of(variant, its_changes):
            if difficulty.level not in targets:
                continue
            games, note = table, ""
            if difficulty.last and difficulty.last.since >= filters.first:
                # The day of the change is left out, because it has games from both settings.
                first = difficulty.last.since + timedelta(1)
                games = ResultsTable.read(first, filters.last, [variant], level=difficulty.level)
                note = _("Games after the change on %s.") % date_format(difficulty.last.since, "j M Y")
            results = games.results(variant=variant, level=difficulty.level, source=Source.DEALT)
            yield LevelCheck(variant, difficulty, results, judge(results, targets[difficulty.level], difficulty), note)


def summary(checks: list[LevelCheck]) -> str:
    """Answers "Is the difficulty right?" in a few words."""
    if wrong := [f"{check.name} is {check.verdict.text}." for check in checks if check.offer]:
        return " ".join([_("No."), *wrong])
    judged = sum(check.results.all_wins["played"] >= SMALL_SAMPLE for check in checks)
    if not judged:
        return _("Too few games to tell.")
    if judged == len(checks):
        return _("Nothing to change.")
    return _("Nothing to change so far.")
