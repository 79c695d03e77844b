"""A game's review: how well it was played, its costliest moves, and the move that lost it."""

from typing import Literal, TypedDict

from django.utils.translation import gettext as _

from games.common.errors import RequestError
from games.common.translation import card_name, translate_message
from games.engine.accuracy import is_mistake
from games.engine.advice import TurningPoint
from games.engine.cards import NAMES
from games.engine.messages import Illegal
from games.engine.moves import Move
from games.engine.purposes import one_purpose_at_a_time
from games.engine.reasons import Reason
from games.engine.verdicts import Assessment, Mistake, Verdict
from games.models import Game
from games.selectors.knowledge import knowledge_of
from games.selectors.representations import View, view_of
from games.services import assessments, solver_pool

from .hints import loss_message, mark_assisted

_MISTAKES_SHOWN = 3


class MoveOdds(TypedDict):
    """The odds after the played move and after the better one, over the same arrangements of the unseen cards."""

    played: float
    better: float


class Ending(TypedDict):
    """Where the game was lost, found with every card known."""

    verdict: Verdict  # of the line's last position
    last_winnable: int | None  # after this many moves of the line
    first_lost: int | None
    mistake: str | None  # the move between the two, if they are one apart
    better: str | None  # a move that wins from the last winnable position
    odds: MoveOdds | None
    trapped: str | None  # a card that the mistake plainly trapped


class CostlyMove(TypedDict):
    number: int  # The first move of the game is 1.
    move: str
    loss: float
    better: list[str]
    reason: str | None
    kind: str | None
    cards: list[str]  # The cards that the reason names.
    lesson: str | None


class Review(Ending):
    luck: bool | None  # whether the move that lost looked about as good as any other
    accuracy: float | None
    card_luck: float
    chances: list[float]
    mistakes: list[CostlyMove]
    summary: str
    game: View


class Attempt(TypedDict):
    result: Literal["found", "unfinished", "worse", "unknown"]
    chance: float | None
    best: float
    game: View


def review(game: Game) -> Review:
    """Reviews a game. An unfinished game is marked as assisted, because the review would help to win it."""
    saved = assessments.assessed(game)
    if saved.ending is None:
        saved.ending = _ending(game)
        assessments.save(saved)
    found: Assessment = saved.assessment
    ending: Ending = saved.ending
    fatal = next((each for each in found["mistakes"] if each["number"] == ending["first_lost"]), None)
    luck = _was_luck(ending, fatal) if ending["mistake"] else None
    return {
        **ending,
        "luck": luck,
        "accuracy": found["accuracy"],
        "card_luck": found["card_luck"],
        "chances": found["chances"],
        "mistakes": [_costly_move(each) for each in found["mistakes"][:_MISTAKES_SHOWN]],
        "summary": " ".join([_outcome(game, ending), *_judgement(ending, fatal, luck)]),
        "game": _seen_by_player(game),
    }


def attempt(game: Game, number: int, moves: list[Move]) -> Attempt:
    """Judges moves that a player tries in place of move `number`. They may turn a card only with the last of them."""
    history = game.history.as_played()
    if number > history.depth:
        raise RequestError("illegal", _("This game has no move %d.") % number)
    position, (played,) = history.at(number - 1).position, history.steps(number - 1, number)
    best = assessments.assessed(game).assessment["chances"][number - 1]
    try:
        chance, is_complete = solver_pool.chance_of_attempt(
            game.rules, position, knowledge_of(game).known(position, played), moves, history.depth
        )
    except Illegal as error:
        raise RequestError.of(error) from None
    if chance is None:
        return {"result": "unknown", "chance": None, "best": best, "game": _seen_by_player(game)}
    result: Literal["found", "unfinished", "worse"]
    result = "worse" if is_mistake(best, chance := round(chance, 3)) else "found" if is_complete else "unfinished"
    return {"result": result, "chance": chance, "best": best, "game": _seen_by_player(game)}


def _seen_by_player(game: Game) -> View:
    return view_of(game) if game.won_at else mark_assisted(game)


def _ending(game: Game) -> Ending:
    history = game.history.as_played()
    winnable, lost, line = (
        TurningPoint(history.depth, None, []) if game.won_at else solver_pool.bisect(game.rules, history)
    )
    mistake = better = comparison = None
    if winnable is not None and winnable < history.depth:
        position = history.at(winnable).position
        better = one_purpose_at_a_time(game.rules, position, line)[0]
        if lost == winnable + 1:
            (mistake,) = history.steps(winnable, lost)
            known = knowledge_of(game).known(position, mistake)
            comparison = solver_pool.blame(game.rules, position, known, mistake, better)
    return {
        "verdict": "winnable" if winnable == history.depth else "unknown" if lost is None else "lost",
        "last_winnable": winnable,
        "first_lost": lost,
        "mistake": str(mistake.move) if mistake else None,
        "better": str(better.move) if better else None,
        "odds": {"played": comparison.played, "better": comparison.better} if comparison else None,
        "trapped": NAMES[comparison.trapped] if comparison and comparison.trapped is not None else None,
    }


def _costly_move(mistake: Mistake) -> CostlyMove:
    reason = Reason(*mistake["reason"]) if mistake["reason"] else None
    return {
        "number": mistake["number"],
        "move": mistake["move"],
        "loss": round(mistake["before"] - mistake["after"], 3),
        "better": mistake["better"],
        "reason": translate_message(reason.message) if reason else None,
        "kind": reason.kind if reason else None,
        "cards": [NAMES[card] for card in (reason.card, reason.other) if card is not None] if reason else [],
        "lesson": mistake["lesson"],
    }


def _was_luck(ending: Ending, fatal: Mistake | None) -> bool:
    """A move that wins in none of the layouts was never bad luck, however small the chance was before it."""
    return not fatal and not ending["trapped"] and bool(ending["odds"] and ending["odds"]["played"])


def _judgement(ending: Ending, fatal: Mistake | None, luck: bool | None) -> list[str]:
    if luck is None:
        return []
    if luck:
        return [_("That was bad luck. With the cards you could see, it was a good move.")]
    reason = _costly_move(fatal)["reason"] if fatal else None
    if not reason and ending["trapped"]:
        reason = _("After this, the {card} can never move.").format(card=card_name(NAMES.index(ending["trapped"])))
    return [_("It was a mistake."), *filter(None, [reason])]


def _outcome(game: Game, ending: Ending) -> str:
    winnable, lost = ending["last_winnable"], ending["first_lost"]
    if game.won_at:
        return _("You won this game.")
    if ending["verdict"] == "winnable":
        return _("This game can still be won.")
    if lost == 0:
        return loss_message(lost_from_start=True)
    if winnable is None and lost is None:
        return _("We could not work out whether this game can be won.")
    if winnable is None:
        return _("The game was lost at move %d or earlier.") % lost
    if lost is None:
        return _("The game could be won up to move %d. After that, we cannot tell.") % (winnable + 1)
    if lost == winnable + 1:
        return _("After move %d, the game could no longer be won.") % lost
    text = _("The game was lost between move %(first)d and move %(last)d.")
    return text % {"first": winnable + 1, "last": lost}
