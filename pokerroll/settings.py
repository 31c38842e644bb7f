"""Django's settings. What a host may change is an environment variable: see docs/hosting.md."""

import os
import zoneinfo
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from pokerroll import assets, environment, mail

# Where templates, static and locale are: inside the package in a wheel, and beside it in a clone.
BASE_DIR = Path(__file__).resolve().with_name("bundled")
if not BASE_DIR.is_dir():
    BASE_DIR = BASE_DIR.parents[1]
DATA_DIR = environment.data_folder()

DEBUG = environment.flag("POKERROLL_DEBUG")
SECRET_KEY = environment.secret_key(DATA_DIR)
SECRET_KEY_IS_GENERATED = not os.environ.get("POKERROLL_SECRET_KEY")
ALLOWED_HOSTS = [
    *("localhost", "127.0.0.1", "[::1]"),
    *environment.host_names("POKERROLL_ALLOWED_HOSTS"),
]

# The address that players type, when the site is behind a reverse proxy.
PUBLIC_URL = environment.public_url("POKERROLL_PUBLIC_URL")
TRUSTED_PROXY = environment.proxy_address(
    "POKERROLL_TRUSTED_PROXY", "127.0.0.1" if PUBLIC_URL else None
)
if PUBLIC_URL:
    ALLOWED_HOSTS.append(PUBLIC_URL.netloc.removesuffix(f":{PUBLIC_URL.port}"))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL.geturl()]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.scheme == "https"
if PUBLIC_URL and PUBLIC_URL.scheme == "https":
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = PUBLIC_URL.netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    # Browsers' preload lists require a year, so six months keeps the domain off them.
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

ECB_URL = environment.web_address(
    "POKERROLL_ECB_URL", "https://www.ecb.europa.eu/stats/eurofxref/eurofxref-hist.zip"
)

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    "default": {
        "BACKEND": "pokerroll.cache.Cache",
        "LOCATION": "pokerroll_cache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},  # the default of 300 would evict rate limits
    }
}

INSTALLED_APPS = [
    "pokerroll",
    "accounts",
    "sessions_log",
    "calculators",
    "api",
    "whitenoise.runserver_nostatic",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "allauth",
    "allauth.account",
    "allauth.mfa",
]
FILE_UPLOAD_HANDLERS = ["sessions_log.importing.receiving.OneTemporaryFile"]
DATA_UPLOAD_MAX_NUMBER_FILES = 20_000

MIDDLEWARE = [
    "sessions_log.views.opened_link.kept_private",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "pokerroll.logins.SessionMiddleware",
    "pokerroll.failed_writes.FailedWrites",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.preferences",
    "sessions_log.views.backer_links.revocations_told",
    "pokerroll.post_only.LeadBack",
    "accounts.unsaved_forms.middleware",
    "accounts.middleware.PlayersOnly",
]
ROOT_URLCONF = "pokerroll.urls"
WSGI_APPLICATION = "pokerroll.wsgi.application"
TEST_RUNNER = "pokerroll.test_runner.PytestRunner"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context.site",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "notation.filters",
                "design.tags",
                "pokerroll.constant_tags",  # after those that it wraps
                "sessions_log.live.template_tags",
            ],
        },
    }
]
FORM_RENDERER = "pokerroll.templating.FormRenderer"
MESSAGE_STORAGE = "accounts.notices.Notices"

# The URL holds a hash of the files' content, so browsers may cache them for ever.
STATICFILES_DIRS = [BASE_DIR / "static"]
STATIC_VERSION = assets.fingerprint((BASE_DIR / "static").rglob("*"), version("django-htmx"))
STATIC_URL = f"/static/{STATIC_VERSION}/"
STATIC_ROOT = DATA_DIR / "cache" / "static"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 24 * 3600

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("pt-br", "Português (Brasil)")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [assets.compiled_translations(BASE_DIR / "locale", DATA_DIR / "cache")]
TIME_ZONE = "UTC"

# The pinned tzdata comes first, since the system's rules may be older. The system's come second,
# so that a stored zone name that only it has still loads.
zoneinfo.reset_tzpath([str(files("tzdata") / "zoneinfo"), *zoneinfo.TZPATH])
zoneinfo.ZoneInfo.clear_cache()  # importing Babel has already loaded this computer's own zone

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_ENGINE = "pokerroll.logins"
SESSION_COOKIE_AGE = 90 * 24 * 3600  # long, so that a login seldom expires during a game
OPEN_SIGNUP = environment.flag("POKERROLL_OPEN_SIGNUP", True)
ACCOUNT_ADAPTER = "accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "signup": "accounts.forms.SignupForm",
    "login": "accounts.forms.LoginForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.forms.NewPasswordForm",
    "reauthenticate": "accounts.forms.ReauthenticateForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_SIGNUP_REDIRECT_URL = "/welcome/"
ACCOUNT_SESSION_REMEMBER = True
# Email addresses are not verified, so two players may give the same one. No page reveals whether
# an address is registered.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
MFA_FORMS = {
    "authenticate": "accounts.forms.TwoStepCodeForm",
    "activate_totp": "accounts.forms.ActivateTwoStepForm",
}
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_TOTP_ISSUER = "PokerRoll"
MFA_TOTP_TOLERANCE = 1  # a phone's clock may be half a minute off

MAIL_SERVER = mail.server("POKERROLL_MAIL_URL")
if MAIL_SERVER:
    EMAIL_BACKEND = "pokerroll.smtp.SmtpBackend"
    EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = MAIL_SERVER[:4]
    EMAIL_USE_TLS, EMAIL_USE_SSL, EMAIL_TIMEOUT = MAIL_SERVER.starttls, MAIL_SERVER.tls, 15
    DEFAULT_FROM_EMAIL = mail.sender("POKERROLL_MAIL_FROM")
else:
    EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# With debug off, Django would otherwise report errors by mail alone.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {"class": "pokerroll.logs.Discreet", "format": "%(asctime)s %(message)s"},
        "debug": {"class": "pokerroll.logs.WithoutSecrets"},
    },
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "debug" if DEBUG else "discreet"}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
