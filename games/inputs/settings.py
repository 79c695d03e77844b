"""A player's settings. Their defaults are in static/js/shared/settings.js."""

from typing import Annotated, Any

from django.conf import settings
from pydantic import Field

from .base import Input, one_of

THEMES = ("green", "blue", "wine", "dark", "contrast")
CARD_BACKS = ("aurora", "ruby", "glacier", "gold")

Settings = dict[str, Any]  # The settings that a player has changed, as stored in `Player.settings`.


class SettingsInput(Input):
    language: Annotated[str, one_of(["auto", *dict(settings.LANGUAGES)])] | None = None  # "auto" follows the browser.
    theme: Annotated[str, one_of(THEMES)] | None = None
    cardBack: Annotated[str, one_of(CARD_BACKS)] | None = None
    zoom: Annotated[float, Field(ge=0.5, le=2)] | None = None
    fourColours: bool | None = None
    leftHanded: bool | None = None
    twoTaps: bool | None = None
    steadyHands: bool | None = None
    markMovable: bool | None = None
    sendHome: bool | None = None
    sound: bool | None = None
    hideClock: bool | None = None
    letterKeys: bool | None = None
    welcomed: bool | None = None
