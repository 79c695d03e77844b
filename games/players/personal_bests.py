"""Keeps each player's run of wins and best figures.

They are stored when they are achieved, and not worked out from the games, so that joining two devices can neither take
one away nor produce one that was never achieved.
"""

from django.db.models import F, Min

from games.models import Game, PersonalBest

ALL_LEVELS = ""
_LOWEST = ("moves", "milliseconds", "unassisted_moves", "unassisted_milliseconds")


def add_win(game: Game) -> None:
    for level in (ALL_LEVELS, game.result_level):
        best = _row(game.player_id, game.variant, level or ALL_LEVELS)
        _keep_better(best, PersonalBest(streak=best.streak + 1, best_streak=best.streak + 1, **_figures(game)))


def add_to_new_level(game: Game) -> None:
    """A join can move a win to the level of an earlier game of its deal. That level then needs bests to show for it."""
    _keep_better(_row(game.player_id, game.variant, game.result_level or ALL_LEVELS), PersonalBest(**_figures(game)))


def remove_unassisted(game: Game) -> None:
    """The win has turned out to be assisted, so any best without help that it set goes to the next best win."""
    wins = Game.objects.filter(
        player_id=game.player_id, variant=game.variant, won_at__isnull=False, repeat=False, assisted=False
    )
    for level in (ALL_LEVELS, game.result_level or ALL_LEVELS):
        best, others = _row(game.player_id, game.variant, level), wins.filter(result_level=level) if level else wins
        for name, value in _figures(game).items():
            if getattr(best, f"unassisted_{name}") == value:
                setattr(best, f"unassisted_{name}", others.aggregate(least=Min(F(name) + F(f"other_{name}")))["least"])
                best.save()


def end_streak_if_abandoning(new_game: Game, was_just_dealt: bool) -> None:
    """Leaving an unfinished game for a new one of the same variant ends a run of wins. Dailies have no part in this."""
    games = Game.objects.filter(player_id=new_game.player_id, variant=new_game.variant, daily=None)
    columns = ("left_at", "won_at", "result_level")
    previous = games.filter(left_at__isnull=False).exclude(pk=new_game.pk).order_by("-left_at", "-pk")
    left_at, won_at, level = previous.values_list(*columns).first() or (None, None, None)
    # A game that was left before this one was dealt has already ended the run of that time.
    if left_at and level and not won_at and (was_just_dealt or left_at >= new_game.dealt_at):
        bests = PersonalBest.objects.filter(player_id=new_game.player_id, variant=new_game.variant)
        bests.filter(level__in=[ALL_LEVELS, level]).update(streak=0)


def merge(guest_id: int, owner_id: int) -> None:
    for theirs in PersonalBest.objects.filter(player_id=guest_id):
        _keep_better(_row(owner_id, theirs.variant, theirs.level), theirs)


def _figures(game: Game) -> dict[str, int]:
    figures = {"moves": game.result_moves, "milliseconds": game.result_milliseconds}
    return figures if game.assisted else figures | {f"unassisted_{name}": value for name, value in figures.items()}


def _row(player_id: int, variant: str, level: str) -> PersonalBest:
    key = {"player_id": player_id, "variant": variant, "level": level}
    return PersonalBest.objects.filter(**key).first() or PersonalBest(**key)


def _keep_better(best: PersonalBest, other: PersonalBest) -> None:
    best.streak, best.best_streak = max(best.streak, other.streak), max(best.best_streak, other.best_streak)
    for name in _LOWEST:
        values = [value for value in (getattr(best, name), getattr(other, name)) if value is not None]
        setattr(best, name, min(values, default=None))
    best.save()
