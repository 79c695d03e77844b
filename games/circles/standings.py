"""A circle's standings. Every member sees the same ones, which show each player's progress but no cards."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date, timedelta
from typing import Any, Literal, TypedDict

from django.db.models import Case, Count, Q, QuerySet, When
from django.utils import timezone

from games.engine.levels import ungraded
from games.engine.position import cards_home
from games.models import Concession, Game

from .models import Circle, Member, SharedDeal

DEALS_AT_ONCE, WEEK = 4, timedelta(days=7)
_COLUMNS = ("id", "player_id", "deal", "variant", "level", "assisted", "moves", "milliseconds", "turned", "position")

Status = Literal["won", "playing", "given_up", "not_started"]


class MemberJson(TypedDict):
    id: str
    nickname: str
    founder: bool


class Standing(TypedDict):
    member: str
    nickname: str
    status: Status
    place: int | None  # among the winners
    assisted: bool
    turned: int  # The most face-down cards that they have turned over.
    home: int
    moves: int | None  # of a win, as are the seconds
    seconds: int | None
    game: str | None


class CircleDaily(TypedDict):
    date: str
    standings: list[Standing]


class CircleDeal(TypedDict):
    id: str
    deal: str
    variant: str
    level: str
    day: str
    standings: list[Standing]


class Week(TypedDict):
    member: str
    nickname: str
    played: int
    won: int
    unassisted: int


class CircleView(TypedDict):
    id: str
    name: str
    members: list[MemberJson]
    daily: CircleDaily
    yesterday: CircleDaily
    deals: list[CircleDeal]  # newest first
    earlier: bool  # whether there are older deals
    week: list[Week]


class OwnCircle(CircleView):
    me: str  # the reader's id among the members


MembersByPlayer = dict[int, tuple[str, str]]  # Maps a player's id to their member id and nickname, founder first.


def members_by_player(circle_id: int) -> MembersByPlayer:
    rows = Member.objects.filter(circle_id=circle_id).order_by("pk").values_list("player_id", "pk", "nickname")
    return {player_id: (str(pk), nickname) for player_id, pk, nickname in rows}


def games_in_standings(games: QuerySet[Game], player_ids: Collection[int]) -> list[Any]:
    """Each player's first game of each deal and rule for spaces. For a daily, it is the game that is not a repeat."""
    started = games.filter(Q(daily=None) | Q(repeat=False), player_id__in=player_ids, day__isnull=False)
    # `won` is read as an integer, because converting each `won_at` to a datetime would cost more than the query.
    won = Case(When(won_at=None, then=0), default=1)
    rows = started.annotate(won=won).order_by("-started_at", "-pk").values_list(*_COLUMNS, "won", named=True)
    return [*{(row.player_id, row.deal, row.variant, ungraded(row.level)): row for row in rows}.values()]


def _standings(members: MembersByPlayer, games: Iterable[Any], given_up: Collection[int] = ()) -> list[Standing]:
    """Wins are ranked as on the daily's leaderboard, and other games by their progress."""
    by_player, standings = {game.player_id: game for game in games}, list[Standing]()
    for player_id, (member, nickname) in members.items():
        game = by_player.get(player_id)
        won = bool(game and game.won)
        standings.append(
            {
                "member": member,
                "nickname": nickname,
                "status": _status(game, player_id in given_up),
                "place": None,
                "assisted": bool(game and game.assisted),
                "turned": game.turned if game else 0,
                "home": cards_home(game.position) if game else 0,
                "moves": game.moves if game and won else None,
                "seconds": game.milliseconds // 1000 if game and won else None,
                "game": str(game.id) if game else None,
            }
        )
    standings.sort(key=_rank)
    places: dict[tuple[int, ...], int] = {}
    for index, standing in enumerate(standings, 1):
        standing["place"] = places.setdefault(_rank(standing), index) if standing["status"] == "won" else None
    return standings


def _status(game: Any, has_given_up: bool) -> Status:
    if game and game.won:
        return "won"
    if has_given_up:
        return "given_up"
    return "playing" if game else "not_started"


def _rank(standing: Standing) -> tuple[int, ...]:
    if standing["status"] == "won":
        return 0, standing["assisted"], standing["moves"] or 0
    return 1, -standing["turned"], -standing["home"], standing["game"] is None


def daily_in(members: MembersByPlayer, day: date) -> CircleDaily:
    return {
        "date": day.isoformat(),
        "standings": _standings(members, games_in_standings(Game.objects.filter(daily=day), members)),
    }


def deals_in(members: MembersByPlayer, deals: list[SharedDeal]) -> list[CircleDeal]:
    numbers, games, given_up = [each.deal for each in deals], defaultdict(list), defaultdict(set)
    for row in games_in_standings(Game.objects.filter(deal__in=numbers), members):
        games[row.deal, row.variant, ungraded(row.level)].append(row)
    conceded = Concession.objects.filter(player_id__in=members, deal__in=numbers)
    for player_id, deal, variant in conceded.values_list("player_id", "deal", "variant"):
        given_up[deal, variant].add(player_id)
    return [
        {
            "id": str(each.pk),
            "deal": each.deal,
            "variant": each.variant,
            "level": each.level,
            "day": each.day.isoformat(),
            "standings": _standings(
                members, games[each.deal, each.variant, each.level], given_up[each.deal, each.variant]
            ),
        }
        for each in deals
    ]


def _week(members: MembersByPlayer, today: date) -> list[Week]:
    """The last seven dailies, so that everyone has had the same chances."""
    games = Game.objects.filter(player_id__in=members, daily__gt=today - WEEK, repeat=False, day__isnull=False)
    counted = games.values_list("player_id").annotate(
        Count("pk"), Count("won_at"), unassisted=Count("won_at", filter=Q(assisted=False))
    )
    counts = {player_id: figures for player_id, *figures in counted}
    rows = [
        Week(member=member, nickname=nickname, played=played, won=won, unassisted=unassisted)
        for player_id, (member, nickname) in members.items()
        for played, won, unassisted in [counts.get(player_id, [0, 0, 0])]
    ]
    return sorted(rows, key=lambda row: (-row["unassisted"], -row["won"], -row["played"]))


def view_of_circle(circle: Circle, members: MembersByPlayer, before: int | None = None) -> CircleView:
    today, shared = timezone.localdate(), circle.deals.order_by("-pk")
    deals = list((shared.filter(pk__lt=before) if before else shared)[: DEALS_AT_ONCE + 1])
    return {
        "id": str(circle.pk),
        "name": circle.name,
        "members": [
            {"id": member, "nickname": nickname, "founder": not index}
            for index, (member, nickname) in enumerate(members.values())
        ],
        "daily": daily_in(members, today),
        "yesterday": daily_in(members, today - timedelta(days=1)),
        "deals": deals_in(members, deals[:DEALS_AT_ONCE]),
        "earlier": len(deals) > DEALS_AT_ONCE,
        "week": _week(members, today),
    }


def own_circle(member: Member, before: int | None = None) -> OwnCircle:
    return {**view_of_circle(member.circle, members_by_player(member.circle_id), before), "me": str(member.pk)}
