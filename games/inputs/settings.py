"""A player's settings, parsed. static/js/shared/settings.js has their defaults."""

from typing import Any, Literal, TypedDict, cast, get_args

from django.conf import settings

from .fields import Fields

Theme = Literal["green", "blue", "wine", "dark", "contrast"]
CardBack = Literal["aurora", "ruby", "glacier", "gold"]


class Settings(TypedDict, total=False):
    language: str  # or "auto", for the browser's
    theme: Theme
    cardBack: CardBack
    zoom: float
    fourColours: bool
    leftHanded: bool
    twoTaps: bool
    steadyHands: bool
    markMovable: bool
    sendHome: bool
    sound: bool
    hideClock: bool
    letterKeys: bool
    welcomed: bool


def parse_settings(data: Any) -> Settings:
    fields = Fields(data, Settings.__annotations__)
    read = {
        "language": lambda name: fields.choice(name, ["auto", *dict(settings.LANGUAGES)]),
        "theme": lambda name: fields.choice(name, get_args(Theme)),
        "cardBack": lambda name: fields.choice(name, get_args(CardBack)),
        "zoom": lambda name: fields.share(name, 0.5, 2),
    }
    return cast(Settings, {name: read.get(name, fields.flag)(name) for name in data if fields.has(name)})
