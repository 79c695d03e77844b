"""The only settings file. It reads environment variables, which docs/settings.md lists."""

import os
from pathlib import Path
from typing import Any

import dj_database_url
import loky

from . import environment
from .data_folder import open_data_folder

DATA_DIR, _own_key = open_data_folder()
SECRET_KEY = os.environ.get("ALASKA_SECRET_KEY") or _own_key
os.environ.setdefault("ALASKA_COMPILED_DIR", str(DATA_DIR / "compiled"))
DEBUG = environment.switch("ALASKA_DEBUG", default=False)
RATE_LIMITS = environment.switch("ALASKA_RATE_LIMITS", default=True)
METRICS_TOKEN = os.environ.get("ALASKA_METRICS_TOKEN", "").strip()
CONTACT = os.environ.get("ALASKA_CONTACT", "").strip()
SITE_NAME = " ".join(os.environ.get("ALASKA_SITE_NAME", "").split())
OWNER_FILES = Path(os.environ.get("ALASKA_SITE_DIR") or DATA_DIR / "site").expanduser()
BACKUPS_KEPT = environment.count("ALASKA_BACKUPS", default=7)
REDIS_URL = environment.server_url("REDIS_URL", "redis", "rediss", "unix")
PROXIES = environment.count("ALASKA_PROXIES")
CORES = environment.count("ALASKA_CORES") or loky.cpu_count()  # It allows for affinity and a container's quota.
LARGEST_MESSAGE = 64 * 1024  # bytes, of a request's body or a socket's message

# With no public address, any name will do, so that a tablet on the home network can use the machine's.
PUBLIC_ORIGIN, _host = environment.public_address()
ALLOWED_HOSTS = [_host, "localhost", "127.0.0.1", "[::1]"] if _host else ["*"]
REDIRECTED_HOST = _host and (_host.removeprefix("www.") if _host.startswith("www.") else f"www.{_host}")
CSRF_TRUSTED_ORIGINS = [PUBLIC_ORIGIN] if PUBLIC_ORIGIN else []
if PUBLIC_ORIGIN.startswith("https"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_PROXY_SSL_HEADER = ("alaska.scheme", "https")  # set by alaska_site/proxy.py, never by a client
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS for subdomains, and preloading, would bind other sites of the operator's.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# A checkout keeps templates/ and static/ beside this package; a wheel has them inside it.
_PACKAGE = Path(__file__).parent
ASSETS_DIR = _PACKAGE.parent if (_PACKAGE.parent / "manage.py").exists() else _PACKAGE

INSTALLED_APPS = [
    "alaska_site",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "games",
    "stats",
]
MIDDLEWARE = [
    "alaska_site.proxy.BehindProxy",
    "alaska_site.hosts.OtherHosts",
    "django.middleware.security.SecurityMiddleware",
    "alaska_site.policy.ContentPolicy",
    "alaska_site.worker.SiteHeader",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "alaska_site.language.VisitorsLanguage",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "alaska_site.lost_forms.warn_of_lost_forms",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.common.tokens.maintain_player_cookie",
]
ROOT_URLCONF = "alaska_site.urls"
ASGI_APPLICATION = "alaska_site.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # Installed, they are an app's. Found twice, a template that extends its namesake would extend itself.
        "DIRS": [] if ASSETS_DIR == _PACKAGE else [ASSETS_DIR / "templates"],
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

SQLITE: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "alaska.sqlite3",
    "OPTIONS": {
        "transaction_mode": "IMMEDIATE",
        "timeout": 10,
        "cached_statements": 1000,  # a batch has its own statements for each size
        # FULL syncs every commit, so an answered move survives a power cut. On macOS that takes fullfsync too.
        # games/store/checkpoints.py explains why automatic checkpoints are off.
        "init_command": (
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
            "PRAGMA journal_size_limit=67108864; PRAGMA wal_autocheckpoint=0"
        ),
    },
}
DATABASES: dict[str, Any] = {"default": SQLITE}
if _url := environment.server_url("DATABASE_URL", "postgres", "postgresql"):
    DATABASES["default"] = _postgres = dj_database_url.parse(_url, conn_health_checks=True)
    # Short waits, so that an outage is reported at once and its end is noticed soon.
    _pool = {"min_size": 2, "max_size": 16, "timeout": 3, "reconnect_timeout": 3}
    _postgres["OPTIONS"] = {
        "connect_timeout": 3,
        "tcp_user_timeout": 10_000,
        "pool": _pool,
        **_postgres.get("OPTIONS", {}),
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"} for name in ("MinimumLength", "CommonPassword")
]
LOGIN_REDIRECT_URL = "/admin/dashboard/"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("de", "Deutsch"), ("es", "Español"), ("fr", "Français")]
LOCALE_PATHS = [_PACKAGE / "locale"]
TIME_ZONE = environment.time_zone()

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "alaska_site.assets.HashedStorage"}}
WHITENOISE_AUTOREFRESH = False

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
    "TITLE": SITE_NAME or "Alaska Solitaire",
    "DESCRIPTION": "Deal, play and review games. Every error has the shape {error: {code, message}}.",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
}

SENTRY_DSN = environment.sentry_dsn()
ERROR_EMAIL = environment.email_addresses("ALASKA_ERROR_EMAIL")
if ERROR_EMAIL:
    EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD, EMAIL_USE_TLS, EMAIL_USE_SSL = (
        environment.mail_server()
    )
    DEFAULT_FROM_EMAIL = (environment.email_addresses("ALASKA_EMAIL_FROM") or ERROR_EMAIL)[0]
    EMAIL_TIMEOUT = 20

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # Refusals are answers, not events for the operator.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "django.server": {"propagate": True}},
}
