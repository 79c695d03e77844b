"""The only settings file. The environment drives it; docs/operating.md lists the variables."""

import os
from pathlib import Path
from typing import Any

from .data_folder import open_data_folder

DATA_DIR, SECRET_KEY = open_data_folder()
os.environ.setdefault("ALASKA_COMPILED_DIR", str(DATA_DIR / "compiled"))
DEBUG = os.environ.get("ALASKA_DEBUG") == "on"
ALLOWED_HOSTS = ["*"]

# A checkout keeps templates/ and static/ beside this package; a wheel has them inside it.
_PACKAGE = Path(__file__).parent
ASSETS_DIR = _PACKAGE.parent if (_PACKAGE.parent / "manage.py").exists() else _PACKAGE

INSTALLED_APPS = [
    "daphne",
    "alaska_site",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "games",
    "stats",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "alaska_site.policy.ContentPolicy",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.cookies.renew_player_cookie",
]
ROOT_URLCONF = "alaska_site.urls"
ASGI_APPLICATION = "alaska_site.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "alaska.sqlite3",
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            # FULL syncs every commit, so an answered move survives a power cut.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"} for name in ("MinimumLength", "CommonPassword")
]
LOGIN_REDIRECT_URL = "/admin/dashboard/"

RATE_LIMITS = os.environ.get("ALASKA_RATE_LIMITS") != "off"
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 100_000}}}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English")]
TIME_ZONE = os.environ.get("ALASKA_TIME_ZONE") or "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "alaska_site.assets.HashedStorage"}}
WHITENOISE_USE_FINDERS = True

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["games.api.auth.BearerToken", "games.api.auth.PlayerCookie"],
    "DEFAULT_PERMISSION_CLASSES": ["games.api.auth.IsPlayer"],
    "DEFAULT_PARSER_CLASSES": ["games.api.formats.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "games.api.formats.AlwaysJson",
    "DEFAULT_SCHEMA_CLASS": "games.api.schema.Schema",
    "EXCEPTION_HANDLER": "games.api.errors.handle",
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Alaska Solitaire",
    "DESCRIPTION": "Deal, play and review games. Every error has the shape {error: {code, message}}.",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # Refusals are answers, not events for the operator.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "django.server": {"propagate": True}},
}
