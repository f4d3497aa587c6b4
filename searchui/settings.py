"""Django's settings, from SHEAF_* environment variables. docs/settings.md lists them."""

from pathlib import Path

import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_dir

from searchui.data_folder import secret_key

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel holds templates/ and static/ inside the package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = Path(env.str("SHEAF_DATA_DIR", "") or user_data_dir("sheaf")).expanduser().resolve()

SECRET_KEY = secret_key(DATA_DIR)
DEBUG = env.bool("SHEAF_DEBUG", False)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
NAMED_HOSTS = [host.strip() for host in env.list("SHEAF_ALLOWED_HOSTS", default=[])]
ALLOWED_HOSTS += NAMED_HOSTS

if env.bool("SHEAF_HTTPS", False):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")

CONTACT = env.str("SHEAF_CONTACT", "").strip()
SEARXNG_URL = env.str("SHEAF_SEARXNG_URL", "").strip()
try:
    SEARCH_SECONDS = float(env.str("SHEAF_SEARCH_SECONDS", "") or 10)
except ValueError:
    SEARCH_SECONDS = 0
if not 0 < SEARCH_SECONDS <= 120:
    raise ImproperlyConfigured("SHEAF_SEARCH_SECONDS must be a number above 0 and up to 120.")

INSTALLED_APPS = [
    "searchui",
    "searchui.accounts",
    "searchui.documents",
    "searchui.sources",
    "searchui.search",
    "searchui.tuning",
    "searchui.studies",
    "searchui.api",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "ninja",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "searchui.tuning.access.staff_only",
]
ROOT_URLCONF = "searchui.urls"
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
            ],
        },
    },
]

# Every search writes, so writers queue for the lock up front and readers never wait.
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "sheaf.sqlite3",
        "TEST": {"NAME": DATA_DIR / "test.sqlite3"},  # in memory, threads could not queue for the lock
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    },
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True  # served from where they are installed, with no collectstatic step

LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
# Cookies ignore the port, so Django's usual names would clash with other apps on localhost.
SESSION_COOKIE_NAME = "sheaf_session"
CSRF_COOKIE_NAME = "sheaf_csrf"

SECURE_REFERRER_POLICY = "same-origin"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "private": {"()": "searchui.logs.PrivateFormatter", "format": "%(asctime)s %(levelname)s %(message)s"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "private", "level": "WARNING"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "gunicorn.access": {"handlers": [], "level": "ERROR", "propagate": False},
        "gunicorn.error": {"handlers": [], "level": "WARNING", "propagate": True},
    },
}
