"""The settings of every installation, driven by the variables that docs/operators/operations.md lists."""

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

import ledger
from config import data_folder
from config.networks import networks_in
from config.palette import COLOURS
from config.smtp import smtp_server

# Lets classes such as ModelAdmin[Player] be written as the type checker wants them.
django_stubs_ext.monkeypatch()

env = environ.Env()

DATA_DIR = data_folder.prepare(Path(env.str("NIUTALLY_DATA_DIR", "") or user_data_path("niutally")).expanduser())
SECRET_KEY_FILE = DATA_DIR / "secret-key"
SECRET_KEY = env.str("NIUTALLY_SECRET_KEY", "") or data_folder.secret_key(SECRET_KEY_FILE)
data_folder.keep_private(SECRET_KEY_FILE, DATA_DIR / "reports", DATA_DIR / "backups")
DEBUG = env.bool("NIUTALLY_DEBUG", False)
PUBLIC_URL: str = env.str("NIUTALLY_PUBLIC_URL", "").rstrip("/")
# `serve --lan` sets it.
LAN_PORT: int | None = None
# The image sets it: a container's own addresses are of no use to a phone.
IN_CONTAINER: bool = env.bool("NIUTALLY_IN_CONTAINER", False)
public = urlsplit(PUBLIC_URL)
if PUBLIC_URL and (public.scheme not in ("http", "https") or not public.hostname or public.path):
    raise ImproperlyConfigured("NIUTALLY_PUBLIC_URL is a scheme and a host, such as https://scores.example.org")
LOOPBACK_HOSTS = [".localhost", "127.0.0.1", "[::1]"]
# With no public address, phones reach a laptop by whatever address it has today. On loopback, see config/hosts.py.
own_hosts = [public.hostname, *LOOPBACK_HOSTS] if PUBLIC_URL else ["*"]
ALLOWED_HOSTS = env.list("NIUTALLY_ALLOWED_HOSTS", default=own_hosts)
WEB_THREADS: int = env.int("NIUTALLY_WEB_THREADS", 8)
WORKER_THREADS: int = env.int("NIUTALLY_WORKER_THREADS", 4)
THROTTLE: bool = env.str("NIUTALLY_THROTTLE", "on").lower() != "off"
REQUESTS_A_MINUTE: dict[str, int] = {
    "token": env.int("NIUTALLY_RATE_TOKEN", 6000),
    "link": env.int("NIUTALLY_RATE_LINK", 3000),
    "address": env.int("NIUTALLY_RATE_ADDRESS", 1200),
}
HANDS_A_MINUTE: int = env.int("NIUTALLY_RATE_HANDS", 60_000)
# Only these are believed when they send X-Forwarded-For and X-Forwarded-Proto.
TRUSTED_PROXIES = networks_in("NIUTALLY_TRUSTED_PROXIES")
# Webhooks may lead to public addresses, and to these.
WEBHOOK_NETWORKS = networks_in("NIUTALLY_WEBHOOK_NETWORKS")

# The 备案 number, for the foot of the pages.
ICP_NUMBER: str = env.str("NIUTALLY_ICP_NUMBER", "").strip()
# The 公安备案 number, likewise.
POLICE_NUMBER: str = env.str("NIUTALLY_POLICE_NUMBER", "").strip()
# How players reach whoever runs this installation.
CONTACT: str = env.str("NIUTALLY_CONTACT", "").strip()
dealing = env.str("NIUTALLY_DEALING", "").strip().lower() or "on"
if dealing not in ("on", "off"):
    raise ImproperlyConfigured("NIUTALLY_DEALING is on or off")
DEALING: bool = dealing == "on"
DELETED_DAYS: int = env.int("NIUTALLY_DELETED_DAYS", 30)
if DELETED_DAYS < 0:
    raise ImproperlyConfigured("NIUTALLY_DELETED_DAYS is a number of days, 0 or more")
BACKUP_DAYS: int = env.int("NIUTALLY_BACKUP_DAYS", 14)
if BACKUP_DAYS < 0:
    raise ImproperlyConfigured("NIUTALLY_BACKUP_DAYS is a number of days, or 0 for no automatic backups")
second_backup_dir = env.str("NIUTALLY_SECOND_BACKUP_DIR", "").strip()
SECOND_BACKUP_DIR: Path | None = Path(second_backup_dir).expanduser().absolute() if second_backup_dir else None

MAX_JSON_BYTES = 2 * 1024**2
MAX_JSON_DEPTH = 16
MAX_UPLOAD_BYTES = 32 * 1024**2
DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_JSON_BYTES
# In each web process. On Windows, select() fails past 512 sockets; elsewhere 0 means no limit of ours.
MAX_CONNECTIONS = 480 if sys.platform == "win32" else 0
MAX_STREAMS: int = env.int("NIUTALLY_MAX_STREAMS", 5000)
if MAX_CONNECTIONS:
    MAX_STREAMS = min(MAX_STREAMS, MAX_CONNECTIONS - 130)
MAX_STREAMS_PER_CLUB: int = env.int("NIUTALLY_MAX_STREAMS_PER_CLUB", 1000)

INSTALLED_APPS = [
    "config",
    "ledger.api",
    "ledger.pad",
    "ledger.dashboard",
    "ledger.signin",
    "ledger.deleting",
    "ledger.reports",
    "ledger.moving",
    "ledger.imports",
    "ledger.webhooks",
    "ledger.review",
    "ledger.stats",
    "ledger.photos",
    "ledger.deals",
    "ledger.nights",
    "ledger.upkeep",
    "ledger.sharing",
    "ledger.play",
    "ledger.journal",
    "ledger.events",
    "ledger.access",
    "ledger.clubs",
    "unfold.apps.BasicAppConfig",
    "ledger.dashboard.admin_app.ClubAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "corsheaders",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "config.logs.log_requests",
    "django.middleware.security.SecurityMiddleware",
    "ledger.pad.compression.CompressStaticText",
    "ledger.pad.versions.serve_versions",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "ledger.api.slashes.optional_trailing_slash",
    "ledger.api.method_override.patch_by_post",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "ledger.api.table_lock.keep_to_table",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "ledger.access.browsers.stay_signed_in",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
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

# Files are served from where they lie, so there is no collectstatic step.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "ledger.pad.versions.VersionedStorage"},
}

# Database

LOCK_WAIT_SECONDS = 30
SQLITE_DATABASE: dict[str, Any] = {
    "ENGINE": "config.sqlite",
    "NAME": DATA_DIR / "niutally.sqlite3",
    "CONN_MAX_AGE": None,
    "OPTIONS": {
        # A deferred transaction that turns into a write fails at once instead of waiting.
        "transaction_mode": "IMMEDIATE",
        "timeout": LOCK_WAIT_SECONDS,
        # The journal's triggers need trusted_schema, and secure_delete takes an erased name off the disk too.
        "init_command": (
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA trusted_schema=ON; PRAGMA secure_delete=ON; "
            # Without it the write-ahead log keeps its greatest size for good.
            "PRAGMA journal_size_limit=8388608; "
            # On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore this.
            "PRAGMA fullfsync=ON"
        ),
    },
    "TEST": {"NAME": DATA_DIR / "test.sqlite3"},
}
database = env.db_url("DATABASE_URL") if env.str("DATABASE_URL", "") else SQLITE_DATABASE
if "sqlite" in database["ENGINE"]:
    database = {**SQLITE_DATABASE, "NAME": database["NAME"]}
    if database["NAME"] != ":memory:":
        data_folder.keep_database_private(Path(database["NAME"]).resolve())
else:
    if find_spec("psycopg") is None:
        raise ImproperlyConfigured(
            "DATABASE_URL names PostgreSQL, whose driver is in the extra `postgres`. Install it."
        )
    database["ENGINE"] = "config.postgresql"
    database["CONN_HEALTH_CHECKS"] = True
    database["OPTIONS"] = {
        "connect_timeout": 5,
        "pool": {"min_size": 2, "max_size": WEB_THREADS + WORKER_THREADS + 8, "timeout": 5},
        **database.get("OPTIONS", {}),
    }
DATABASES = {"default": database}
# A way to PostgreSQL that passes no pooler, for LISTEN.
LISTEN_URL: str = env.str("NIUTALLY_LISTEN_URL", "")
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Signing in

AUTH_USER_MODEL = "clubs.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "signin"
# Whether strangers may start groups. `serve --open` sets it.
SIGNUP = env.str("NIUTALLY_SIGNUP", "").strip().lower() or "closed"
if SIGNUP not in ("open", "closed"):
    raise ImproperlyConfigured("NIUTALLY_SIGNUP is open or closed")
SIGNUP_OPEN: bool = SIGNUP == "open"
# Renewed as it is used.
SESSION_COOKIE_AGE = 400 * 24 * 3600

# Behind an HTTPS proxy

if public.scheme == "https":
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SECURE_SSL_HOST = public.netloc
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz)/?$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    # Putting a domain on the browsers' preload list is hard to undo, and its owner's decision.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

# The admin

UNFOLD = {"COLORS": COLOURS}

# Languages

LANGUAGE_CODE = "zh-hans"
LANGUAGES = [("zh-hans", "简体中文"), ("zh-hant", "繁體中文"), ("en", "English")]
LOCALE_PATHS = [Path(ledger.__file__).parent / "locale"]
TIME_ZONE = "UTC"

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": ["ledger.api.json_bodies.StrictJsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["ledger.api.json_bodies.JsonRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "ledger.api.json_bodies.AlwaysJson",
    "DEFAULT_SCHEMA_CLASS": "ledger.api.openapi.operations.RouteSchema",
    "EXCEPTION_HANDLER": "ledger.api.problems.answer_exception",
    "URL_FORMAT_OVERRIDE": None,
}

# Pages on other sites may send a token. They may never use the signed-in cookie.
cors_origins = [origin.strip().rstrip("/") for origin in env.list("NIUTALLY_CORS_ORIGINS", default=[])]
CORS_ALLOW_ALL_ORIGINS = "*" in cors_origins
CORS_ALLOWED_ORIGINS = [origin for origin in cors_origins if origin != "*"]
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_HEADERS = [
    *("authorization", "content-type", "accept-language", "cache-control"),
    *("idempotency-key", "if-match", "if-none-match", "last-event-id", "x-http-method-override"),
]
CORS_EXPOSE_HEADERS = ["Content-Disposition", "ETag", "Idempotent-Replayed", "Retry-After"]

SPECTACULAR_SETTINGS = {
    "TITLE": "Niutally API",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": r"/api/v1(/clubs/\{slug\})?",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "POSTPROCESSING_HOOKS": ["ledger.api.openapi.document.finish"],
    "COMPONENT_SPLIT_PATCH": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    # Without the last, the page would fetch a badge from swagger.io.
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "defaultModelsExpandDepth": 0, "validatorUrl": None},
}

# Reports

REPORT_DAYS: int = env.int("NIUTALLY_REPORT_DAYS", 40)
REPORT_LEASE_SECONDS: int = env.int("NIUTALLY_REPORT_LEASE_SECONDS", 30)
ABANDONED_HOURS: int = env.int("NIUTALLY_ABANDONED_HOURS", 24)
SMTP_URL: str = env.str("NIUTALLY_SMTP_URL", "")
EMAIL_BACKEND = "config.mail.EmailBackend"
smtp = smtp_server(SMTP_URL)
EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = smtp.host, smtp.port, smtp.user, smtp.password
EMAIL_USE_TLS, EMAIL_USE_SSL, EMAIL_TIMEOUT = smtp.scheme == "smtp+tls", smtp.scheme == "smtp+ssl", 30
# Most providers send only from the address that signs in.
DEFAULT_FROM_EMAIL = env.str("NIUTALLY_EMAIL_FROM", "") or (smtp.user if "@" in smtp.user else "niutally@localhost")

# Background work

REDIS_URL: str = env.str("REDIS_URL", "")
CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 2} if REDIS_URL else {"polling_interval": 0.1}
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_POOL = "threads"
CELERY_WORKER_CONCURRENCY = WORKER_THREADS
# With any limit, the embedded worker pauses for seconds between batches.
CELERY_WORKER_PREFETCH_MULTIPLIER = 1 if REDIS_URL else 0
CELERY_BEAT_SCHEDULER = "config.beat.SteadyScheduler"
CELERY_BEAT_SCHEDULE: dict[str, dict[str, Any]] = {
    "verify-ledgers": {"task": "upkeep.verify_ledgers", "schedule": 60},
    "make-reports": {"task": "reports.make", "schedule": 3, "options": {"expires": 15}},
    "start-scheduled-reports": {"task": "reports.start_scheduled", "schedule": 10, "options": {"expires": 60}},
    "mail-reports": {"task": "reports.mail", "schedule": 10, "options": {"expires": 60}},
    "prune-reports": {"task": "reports.prune", "schedule": 10, "options": {"expires": 60}},
    "close-abandoned-sessions": {"task": "play.close_abandoned_sessions", "schedule": 60, "options": {"expires": 60}},
    "send-webhooks": {"task": "webhooks.send", "schedule": 1, "options": {"expires": 10}},
    "trim-webhook-log": {"task": "webhooks.trim_log", "schedule": 600},
    "tend-nights": {"task": "nights.tend", "schedule": 30, "options": {"expires": 30}},
    "clear-expired-sign-ins": {"task": "config.clear_expired_sign_ins", "schedule": 60, "options": {"expires": 60}},
    "scrub-erased-names": {"task": "config.scrub_erased_names", "schedule": 30, "options": {"expires": 30}},
    "end-lapsed-credentials": {"task": "access.end_lapsed", "schedule": 60, "options": {"expires": 60}},
    "back-up": {"task": "upkeep.back_up", "schedule": 30, "options": {"expires": 30}},
    "purge-deleted-clubs": {"task": "deleting.purge", "schedule": 10, "options": {"expires": 10}},
    "catch-up-statistics": {"task": "stats.catch_up", "schedule": 2, "options": {"expires": 10}},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"in_request": {"()": "config.logs.InRequest"}},
    "formatters": {
        "plain": {"format": "%(asctime)s %(levelname)s %(name)s [%(request_id)s] %(message)s"},
        "json": {"()": "config.logs.JsonLines"},
    },
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "filters": ["in_request"],
            "formatter": env.str("NIUTALLY_LOG_FORMAT", "plain"),
        }
    },
    "root": {"handlers": ["console"], "level": env.str("NIUTALLY_LOG_LEVEL", "WARNING")},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refused request is an answer, not a fault.
        "django.request": {"level": "ERROR"},
        # These would say something of every sweep, several times a second.
        **{name: {"level": "WARNING"} for name in ("celery.app.trace", "celery.beat", "celery.worker.strategy")},
        "psycopg.pool": {"level": "WARNING"},
    },
}
