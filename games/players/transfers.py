"""Transfer links and recovery codes. A player who enters a code is merged into the code's owner."""

import re
import secrets
import unicodedata
from datetime import datetime, timedelta
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.errors import RequestError
from games.common.tokens import digest
from games.models import Code
from games.players.lifecycle import finish_merge, has_games, transfer_games
from games.store.batch import CIRCLES_LOCK, Batch
from games.store.writer import writer

LINK_LIFETIME = timedelta(minutes=15)
_LINK_LENGTH, _RECOVERY_LENGTH = 12, 20
# No letter that can be taken for a digit.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")


def new_link_code(player_id: int) -> tuple[str, datetime]:
    """Earlier links stay valid until they expire, because one may be on its way to the other device."""
    expires_at = timezone.now() + LINK_LIFETIME
    return _issue(player_id, _LINK_LENGTH, expires_at, replace=False), expires_at


def new_recovery_code(player_id: int, keep_old: bool) -> str:
    return _issue(player_id, _RECOVERY_LENGTH, None, replace=not keep_old)


def recovery_codes(player_id: int) -> QuerySet[Code]:
    return Code.objects.filter(player_id=player_id, expires_at=None)


def _issue(player_id: int, length: int, expires_at: datetime | None, replace: bool) -> str:
    code = "".join(secrets.choice(_ALPHABET) for _index in range(length))

    def store(batch: Batch) -> None:
        batch.require(player_id)
        if replace:
            recovery_codes(player_id).delete()
        Code.objects.create(digest=digest(code), player_id=player_id, expires_at=expires_at)

    writer.run(store, player_id)
    return "-".join(code[start : start + 4] for start in range(0, length, 4))


def confirm_recovery_code(player_id: int, typed: str) -> None:
    """The player has shown that they have this recovery code, so their other ones are deleted."""
    kept = _digest_of(typed)

    def retire(batch: Batch) -> None:
        batch.require(player_id)
        if not recovery_codes(player_id).filter(digest=kept).exists():
            raise RequestError("not_found", _("This code was replaced by a newer one. Please get a new code."))
        recovery_codes(player_id).exclude(digest=kept).delete()

    writer.run(retire, player_id)


def claim(player_id: int, typed: str) -> int | None:
    """Returns how many of the claimant's games were transferred, or None if the code is already their own."""
    code = _digest_of(typed)
    # This matches a used link too, because the reply to the claim that used it may have been lost.
    if Code.objects.filter(digest=code, player_id=player_id).exists():
        return None
    owner_id, total, is_merged = _get_valid_code(code).player_id, 0, False
    while not is_merged:
        count, is_merged = writer.run(partial(_claim, code, player_id, owner_id), player_id, owner_id, CIRCLES_LOCK)
        total += count
    return total


def is_link_code(typed: str) -> bool:
    return len(_normalize(typed)) == _LINK_LENGTH


def _digest_of(typed: str) -> str:
    return digest(_normalize(typed))


def _normalize(typed: str) -> str:
    """Extracts the code from a typed code or a pasted link."""
    code = unicodedata.normalize("NFKC", typed).rpartition("#")[2].upper()
    code = re.sub(r"[\W_]", "", code).translate(_LOOK_ALIKES)
    if len(code) not in (_LINK_LENGTH, _RECOVERY_LENGTH):
        raise RequestError("invalid", _("A code has 12 or 20 letters and digits. This one has %d.") % len(code))
    return code


def _get_valid_code(code: str, **lookups: int) -> Code:
    if row := Code.objects.exclude(expires_at__lte=timezone.now()).filter(digest=code, **lookups).first():
        return row
    raise RequestError("not_found", _("This code is wrong, already used or expired. Check it, or get a new one."))


def _claim(code: str, guest_id: int, owner_id: int, batch: Batch) -> tuple[int, bool]:
    """Transfers one chunk of games. The code is used up only with the last, so an interrupted claim can be retried."""
    row = _get_valid_code(code, player_id=owner_id)  # Check again, now that the owner is locked.
    count = transfer_games(batch, guest_id, owner_id)
    if has_games(guest_id):
        return count, False
    if row.expires_at:
        row.expires_at = timezone.now() - LINK_LIFETIME  # Backdated, in case another server's clock is behind.
        row.save()
    finish_merge(batch, guest_id, owner_id)
    return count, True
