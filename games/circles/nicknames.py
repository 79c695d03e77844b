"""Validates nicknames and circles' names. Any writing system is allowed, and only members see them."""

import re
import unicodedata

from django.utils.translation import gettext as _

from games.common.errors import RequestError

LONGEST_NICKNAME, LONGEST_NAME = 24, 40
_JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji need them
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\u034f"  # letters and marks that print nothing
# Unicode's default ignorable characters that `cleaned` keeps, because emoji and some scripts need them.
_INVISIBLE = re.compile("[\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2065\ufe00-\ufe0f\ufff0-\ufff8\U000e0000-\U000e0fff]")
# Cyrillic, Greek and digits that pass for Latin letters. Capital I passes for l, so i must too.
_LOOK_ALIKES = str.maketrans(
    "авсԁеһніјкморԛѕтԝхуαβεζηικμνορτυχϲıɡ01|i", "abcdehhljkmopqstwxyabezhlkmnoptyxclgolll", " .,_-'’"
)


def cleaned(typed: str, longest: int) -> str:
    """Normalises spaces and removes control characters, which could reverse the direction of nearby text."""
    spaced = " ".join(unicodedata.normalize("NFC", typed[: 20 * longest]).split())
    printable = (
        each
        for each in spaced
        if each in _JOINERS or (unicodedata.category(each) not in ("Cc", "Cf", "Cs") and each not in _BLANKS)
    )
    text = " ".join("".join(printable).split())
    if len(text) > longest:
        raise RequestError("invalid", _("That is too long. Please use at most %d characters.") % longest)
    return text if any(unicodedata.category(each)[0] in "LNSP" for each in text) else ""


def parse_nickname(typed: str) -> str:
    if not (nickname := cleaned(typed, LONGEST_NICKNAME)):
        raise RequestError("invalid", _("Please enter a nickname."))
    return nickname


def skeleton(nickname: str) -> str:
    """A form that is equal for two nicknames that look alike, like the skeleton of Unicode's confusables."""
    plain = unicodedata.normalize("NFKD", nickname).casefold()
    return _INVISIBLE.sub("", plain).translate(_LOOK_ALIKES)
