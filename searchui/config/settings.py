"""Django's settings, from SHEAF_* environment variables. docs/settings.md lists them."""

from importlib.metadata import distribution
from pathlib import Path

from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port
from platformdirs import user_data_dir

from searchui.config import database
from searchui.config.data_folder import secret_key
from searchui.config.environment import number, site_url, switch, text, texts, whole_number

PACKAGE_DIR = Path(__file__).resolve().parents[1]
# A wheel holds templates/ and static/ inside the package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = Path(text("SHEAF_DATA_DIR") or user_data_dir("sheaf")).expanduser().resolve()

try:
    SECRET_KEY = secret_key(DATA_DIR)
except ImproperlyConfigured:
    SECRET_KEY = ""  # some commands need no data folder, and the others say so when they set it up
DEBUG = switch("SHEAF_DEBUG")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *texts("SHEAF_ALLOWED_HOSTS")]

PUBLIC_URL = site_url("SHEAF_PUBLIC_URL")
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(PUBLIC_URL.partition("://")[2])[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

HTTPS = PUBLIC_URL.startswith("https:")
PROXIES = whole_number("SHEAF_PROXIES", 1 if HTTPS else 0)  # Sheaf itself speaks no TLS
if PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
if HTTPS:
    if not PROXIES:
        raise ImproperlyConfigured("An https SHEAF_PUBLIC_URL needs a proxy, so SHEAF_PROXIES cannot be 0.")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These ask for HSTS on subdomains and for browsers' preload lists, which bind sites other than Sheaf.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CONTACT = text("SHEAF_CONTACT")
SEARXNG_URL = text("SHEAF_SEARXNG_URL")
SEARCH_SECONDS = number("SHEAF_SEARCH_SECONDS", 10, 120)
RATE_FACTOR = number("SHEAF_RATE_FACTOR", 1, 1_000_000)
ANONYMOUS_BYTES = number("SHEAF_ANONYMOUS_MB", 10_000, 1_000_000_000) * 1_000_000
SIGN_IN_ONLY = switch("SHEAF_SIGN_IN_ONLY")

INSTALLED_APPS = [
    "searchui",
    "searchui.limits",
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
]
MIDDLEWARE = [
    "searchui.serving.health.health",
    "django.middleware.security.SecurityMiddleware",
    "searchui.serving.compressing.compress",
    "csp.middleware.CSPMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "searchui.limits.middleware.disk_guard",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "searchui.limits.middleware.Limits",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "searchui.tuning.access.staff_only",  # first, since it keeps the form of an admin who was signed out
    "searchui.accounts.middleware.sign_in_only",
]
ROOT_URLCONF = "searchui.config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {
            "environment": "searchui.config.templates.environment",
            "context_processors": ["searchui.config.templates.visit"],
        },
    },
    {  # only for the admin, whose pages extend Django's own
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates" / "django"],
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

# Each is a function that takes a Job. The names are stored, so they stay when the code moves.
JOB_TASKS = {
    "encode-set": "searchui.search.sets.encoding_jobs.work",
    "fetch-model": "searchui.documents.model_downloads.work",
    "index-upload": "searchui.sources.collections.upload_job.index_upload",
    "test-set-run": "searchui.tuning.evidence.runs.work",
    "update-set": "searchui.search.sets.updates.updating.work",
}

DATABASES = {"default": database.configuration(text("SHEAF_DATABASE_URL"), DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
# ninja has the files of the API's page. As an app, it would be imported by every job and command.
STATICFILES_DIRS = [ASSETS_DIR / "static", str(distribution("django-ninja").locate_file("ninja/static"))]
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
CSRF_FAILURE_VIEW = "searchui.tuning.access.stale_token"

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
        "private": {
            "()": "searchui.serving.logs.PrivateFormatter",
            "format": "%(asctime)s %(levelname)s %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "private", "level": "WARNING"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "waitress": {"level": "ERROR"},  # it warns of every request that waits for a thread
        "gunicorn.error": {"handlers": [], "level": "WARNING", "propagate": True},
    },
}
