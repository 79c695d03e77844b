"""A deal as people type or paste it."""

import re
import unicodedata
from typing import NamedTuple
from urllib.parse import unquote

from .deals import FIRST_MERSENNE_DEAL, LAST_DEAL
from .levels import CLASSIC, EASY, LEVELS
from .messages import Malformed, gettext_noop
from .rules import ALASKA, VARIANTS

_LONGEST_TEXT = 1000
_OPENING, _CLOSING = "([{<\"'‘“«* ", ".,;:!?)]}>\"'’”»* "
_LINK = re.compile(r"(?<!/)/(deal|daily)(?![\w-])/?([^/?#\s]*)[^?\s]*(\S*)")
_LEVEL_NAMES = {**{name: name for name in LEVELS}, "any card in spaces": EASY, "kings in spaces": CLASSIC}
_LABEL = re.compile(
    rf"({'|'.join([*VARIANTS, *_LEVEL_NAMES])}|solitaire|deal|game|number|n[or°]\.?)(?: [-–] |[ ·•,:])*"
)
_GROUPED = re.compile(
    r"[0-9]+"
    r"|[0-9]{1,3}([ ,.'’_])[0-9]{3}(?:\1[0-9]{3})*"
    r"|[0-9]{1,2}(?:,[0-9]{2})+,[0-9]{3}"  # Indian grouping, such as 12,34,567
    # Groups as in a phone number. At least three are needed, because two could be a range.
    r"|[0-9]{1,4}([-‐– _])[0-9]{3,4}(?:\2[0-9]{3,4})+"
)


class Named(NamedTuple):
    """A deal, and as much of its rules as the text gave."""

    number: int
    variant: str | None = None
    level: str | None = None


class DailyLink(NamedTuple):
    date: str | None  # as written; None for today's


def parse_number(text: str) -> int:
    named = parse_deal(text)
    if isinstance(named, DailyLink):
        raise Malformed(gettext_noop("This link is for a daily challenge, not a numbered deal."))
    return named.number


def parse_deal(text: str) -> Named | DailyLink:
    """Reads a deal as people type or paste it: 1234, #1,234, Yukon · Hard #1234, or a link amid other words."""
    if len(text) > _LONGEST_TEXT:
        raise Malformed(gettext_noop("That is too long. Enter only the deal’s number or link."))
    # An encoded space must not end a link.
    text = unicodedata.normalize("NFKC", unquote(text.replace("%20", "_")))
    text = " ".join(text.lower().split())
    links = {_linked(*link) for link in _LINK.findall(text)}
    if len(links) > 1:
        raise Malformed(gettext_noop("There are several links here. Please enter only one."))
    return links.pop() if links else _labelled(text.lstrip(_OPENING))


def _linked(kind: str, name: str, query: str) -> Named | DailyLink:
    """Parses a link's parts. Links omit the default variant and level, so a missing one means the default."""
    name = name.rstrip(_CLOSING)
    if kind == "daily":
        return DailyLink(name or None)
    rules = dict(re.findall(r"[?&;](variant|level)=([a-z0-9]+)", query))
    variant, level = rules.get("variant", ALASKA), rules.get("level", CLASSIC)
    return Named(_number(name), variant, level)


def _labelled(text: str) -> Named:
    variant = level = None
    while label := _LABEL.match(text):
        variant = label[1] if label[1] in VARIANTS else variant
        level = _LEVEL_NAMES.get(label[1], level)
        text = text[label.end() :]
    return Named(_number(text), variant, level)


def _number(text: str) -> int:
    text = text.lstrip("# ").rstrip(_CLOSING)
    grouped = text.removeprefix("ms").lstrip()
    if not _GROUPED.fullmatch(grouped):
        raise Malformed(gettext_noop("Enter one whole number, such as 1234 or 1,234."))
    digits = re.sub(r"\D", "", grouped).lstrip("0")
    if not 1 <= len(digits) <= len(str(LAST_DEAL)):
        raise Malformed(gettext_noop("Deal numbers start at 1 and have at most 20 digits."))
    if text.startswith("ms") and int(digits) >= FIRST_MERSENNE_DEAL:
        raise Malformed(gettext_noop("This site does not support “ms” deal numbers from 32000 up."))
    return int(digits)
