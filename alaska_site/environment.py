"""Reads settings from the environment. An invalid value stops the command with a one-line message."""

import os
import re
import zoneinfo
from importlib.util import find_spec
from urllib.parse import unquote, urlsplit

_ENCODE_PASSWORD = "If the password has special characters, percent-encode them (%40 for @, %2F for /)."


def _text(name: str) -> str:
    return os.environ.get(name, "").strip()


def switch(name: str, default: bool) -> bool:
    if (value := _text(name).lower()) not in ("", "on", "off"):
        raise SystemExit(f"{name} must be on or off.")
    return value == "on" if value else default


def count(name: str, default: int = 0) -> int:
    if not (value := _text(name) or str(default)).isdecimal():
        raise SystemExit(f"{name} must be a whole number.")
    return int(value)


def time_zone() -> str:
    if not (name := _text("ALASKA_TIME_ZONE")):
        return "UTC"
    zones = {zone.lower(): zone for zone in zoneinfo.available_timezones()}
    if not (zone := zones.get(name.lower().replace(" ", "_"))):
        raise SystemExit(f"ALASKA_TIME_ZONE is {name!r}, which is not a time zone. Use a name like Pacific/Auckland.")
    return zone


def server_url(name: str, *schemes: str) -> str:
    if not (url := _text(name)):
        return ""
    if url.partition("://")[0] not in schemes:
        raise SystemExit(f"{name} must start with {schemes[0]}://")
    try:
        _ = urlsplit(url).port
    except ValueError:
        raise SystemExit(f"{name} has an invalid host or port. {_ENCODE_PASSWORD}") from None
    if not (find_spec("psycopg") and find_spec("redis")):
        raise SystemExit(f"{name} needs extra packages. In the source folder, run: pip install '.[servers]'")
    return url


def email_addresses(name: str) -> list[str]:
    addresses = _text(name).replace(",", " ").split()
    if not all(re.fullmatch(r"[^@<>]+@[^@<>]+", address) for address in addresses):
        raise SystemExit(f"{name} must be an email address, such as owner@example.org")
    return addresses


def mail_server() -> tuple[str, int, str, str, bool, bool]:
    """Returns the host, port, user and password, whether to use STARTTLS, and whether to use TLS from the start."""
    ports = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
    try:
        url = urlsplit(_text("ALASKA_EMAIL_URL"))
        if url.scheme in ports and url.hostname and not (url.path.strip("/") or url.query or url.fragment):
            user, password = unquote(url.username or ""), unquote(url.password or "")
            port = url.port or ports[url.scheme]
            return url.hostname, port, user, password, url.scheme == "smtp+tls", url.scheme == "smtp+ssl"
    except ValueError:
        pass
    raise SystemExit(
        "ALASKA_ERROR_EMAIL needs an ALASKA_EMAIL_URL such as smtp+tls://user:password@mail.example.org:587. "
        f"{_ENCODE_PASSWORD}"
    )


def sentry_dsn() -> str:
    if (dsn := _text("SENTRY_DSN")) and not find_spec("sentry_sdk"):
        raise SystemExit("SENTRY_DSN needs an extra package. In the source folder, run: pip install '.[sentry]'")
    return dsn


def public_address() -> tuple[str, str]:
    """Returns the site's origin, as a browser writes it, and its host. Both are empty if the setting is unset."""
    if not (text := _text("ALASKA_PUBLIC_URL").lower()):
        return "", ""
    try:
        url = urlsplit(text)
        if url.scheme in ("http", "https") and url.hostname and not url.path.strip("/"):
            host = f"[{url.hostname}]" if ":" in url.hostname else url.hostname.encode("idna").decode()
            usual = url.port in (None, 443 if url.scheme == "https" else 80)
            return f"{url.scheme}://{host}{'' if usual else f':{url.port}'}", host
    except ValueError:
        pass
    raise SystemExit("ALASKA_PUBLIC_URL must be a URL with no path, such as https://cards.example.org")
