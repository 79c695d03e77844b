"""Creating, joining, changing and leaving a circle."""

import re
import secrets
from collections.abc import Callable
from typing import Any, TypeVar

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from games.common.errors import RequestError
from games.sockets import topics
from games.store.batch import CIRCLES_LOCK, Batch
from games.store.writer import writer

from .inputs import no_such_circle
from .limits import MOST_CIRCLES, MOST_MEMBERS
from .models import Circle, Member, SharedDeal
from .nicknames import parse_nickname, skeleton

Result = TypeVar("Result")

_CODE = re.compile(r"(?<![0-9a-f])[0-9a-f]{24}(?![0-9a-f])")
_SENDER = re.compile(r"-by([0-9]{1,18})")


def membership(player_id: int | None, circle_id: int) -> Member:
    """A non-member gets the same error as for a missing circle, so that ids reveal nothing."""
    member = Member.objects.filter(player_id=player_id or 0, circle_id=circle_id).select_related("circle").first()
    if not member:
        raise no_such_circle()
    return member


def memberships(player_id: int | None) -> QuerySet[Member]:
    """The latest first."""
    return Member.objects.filter(player_id=player_id or 0).select_related("circle").order_by("-pk")


def change(player_id: int, circle_id: int, work: Callable[[Batch, Member], Result]) -> Result:
    """Runs `work` in the writer with the player's membership, and notifies the circle's sockets."""

    def job(batch: Batch) -> Result:
        result = work(batch, membership(player_id, circle_id))
        _announce([circle_id])
        return result

    return writer.run(job, player_id, CIRCLES_LOCK)


def circle_topic(circle_id: int) -> str:
    return f"circle.{circle_id}"


def memberships_topic(player_id: int) -> str:
    return f"memberships.{player_id}"


def _announce(circle_ids: list[int]) -> None:
    topics.announce((circle_topic(each), None) for each in circle_ids)


def _new_code() -> str:
    return secrets.token_hex(12)


def create(batch: Batch, player_id: int, nickname: str, name: str, request_id: str | None) -> Member:
    """Returns the founder of a new circle or, for a retry, of the circle that the first request created."""
    if request_id and (founder := memberships(player_id).filter(request_id=request_id).first()):
        return founder
    circle = Circle.objects.create(name=name, code=_new_code())
    return _add_member(batch, circle, player_id, nickname, request_id or "")


def circle_with(typed: str) -> Circle:
    """Finds a circle by its code, or by a pasted link that contains the code."""
    code = _CODE.search(typed[:2000].lower().replace("%23", "#"))
    return _circle_by_code(code[0] if code else "")


def sender_of(circle: Circle, link: str) -> str | None:
    """Returns the nickname of the member whose link this is, unless they have left."""
    found = _SENDER.search(link[:2000].lower())
    return circle.members.filter(pk=found[1]).values_list("nickname", flat=True).first() if found else None


def _circle_by_code(code: str) -> Circle:
    if not (circle := Circle.objects.filter(code=code).first()):
        raise RequestError("not_found", _("This link is incomplete or no longer valid. Please ask for a new one."))
    return circle


def join(player_id: int, circle: Circle, typed_nickname: str) -> Member:
    """Adds the player to the circle. An existing member is returned unchanged."""
    if member := circle.members.filter(player_id=player_id).first():
        return member
    nickname = parse_nickname(typed_nickname)

    def job(batch: Batch) -> Member:
        locked = _circle_by_code(circle.code)  # Check again, because the link may just have been replaced.
        return locked.members.filter(player_id=player_id).first() or _add_member(batch, locked, player_id, nickname)

    return writer.run(job, player_id, CIRCLES_LOCK)


def _add_member(batch: Batch, circle: Circle, player_id: int, nickname: str, request_id: str = "") -> Member:
    batch.require(player_id)
    if Member.objects.filter(player_id=player_id).count() >= MOST_CIRCLES:
        raise RequestError("too_large", _("You can be in up to %d circles. Please leave one first.") % MOST_CIRCLES)
    if circle.members.count() >= MOST_MEMBERS:
        raise RequestError("too_large", _("This circle is full. It has %d members.") % MOST_MEMBERS)
    if _is_confusable(nickname, circle.members.all()):
        message = _(
            "This nickname is taken. If it is yours, transfer your games to this device first. If not, choose another."
        )
        raise RequestError("invalid", message)
    _announce([circle.pk])
    topics.announce([(memberships_topic(player_id), None)])
    return circle.members.create(player_id=player_id, nickname=nickname, request_id=request_id)


def _is_confusable(nickname: str, others: QuerySet[Member]) -> bool:
    return skeleton(nickname) in map(skeleton, others.values_list("nickname", flat=True))


def rename_member(member: Member, nickname: str) -> None:
    if _is_confusable(nickname, member.circle.members.exclude(pk=member.pk)):
        raise RequestError("invalid", _("Another member has almost the same nickname. Please choose a different one."))
    member.nickname = nickname
    member.save()


def rename_circle(founder: Member, name: str) -> None:
    _as_founder(founder).update(name="" if name == founder.circle.default_name() else name)


def replace_link(founder: Member) -> None:
    _as_founder(founder).update(code=_new_code())


def _as_founder(member: Member) -> QuerySet[Circle]:
    if member.circle.members.filter(pk__lt=member.pk).exists():
        raise RequestError("illegal", _("Only the circle’s owner can do this."))
    return Circle.objects.filter(pk=member.circle_id)


def remove(member: Member, other_id: int) -> None:
    """Removes oneself or, for the founder, anyone. Removing another replaces the link, so they cannot rejoin."""
    if other_id != member.pk:
        replace_link(member)
    if not _leave(member.circle.members.filter(pk=other_id)):
        raise RequestError("not_found", _("That member has already left."))


def _leave(members: QuerySet[Member]) -> bool:
    circle_ids = list(members.values_list("circle_id", flat=True))
    members.delete()
    Circle.objects.filter(~Exists(Member.objects.filter(circle=OuterRef("pk"))), pk__in=circle_ids).delete()
    _announce(circle_ids)
    return bool(circle_ids)


def leave_all(player_id: int, **signal: Any) -> None:
    """Removes a deleted player from their circles. It needs CIRCLES_LOCK."""
    _leave(Member.objects.filter(player_id=player_id))


def merge_memberships(guest_id: int, owner_id: int, **signal: Any) -> None:
    """Needs CIRCLES_LOCK. If both merged players are in one circle, the older membership is kept."""
    both = Member.objects.filter(player_id__in=[guest_id, owner_id])
    _announce(list(both.values_list("circle_id", flat=True)))
    topics.announce([(memberships_topic(owner_id), None)])
    oldest: dict[int, Member] = {}
    for member in both.order_by("pk"):
        if (kept := oldest.setdefault(member.circle_id, member)) is not member:
            both.filter(pk=kept.pk).update(seen_deal=max(kept.seen_deal, member.seen_deal))
            SharedDeal.objects.filter(set_by=member).update(set_by=kept)
            member.delete()
    both.update(player_id=owner_id)
