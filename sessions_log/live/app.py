"""The web app manifest, service worker and offline page. None holds any player's data."""

import hashlib
import json
import re

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control

from sessions_log.live.forms import PREFIX, StartTimerForm

_SCRIPTS = settings.BASE_DIR / "static" / "js" / "live"
_WORKER = _SCRIPTS / "worker.js"


@login_not_required
@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"img/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "id": "/",
        "name": "PokerRoll",
        "short_name": "PokerRoll",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#0f1217",
        "theme_color": "#0f1217",
        "icons": icons,
        "shortcuts": [{"name": _("Start a timer"), "url": reverse("live")}],
    }
    return JsonResponse(app, content_type="application/manifest+json")


@login_not_required
@cache_control(no_cache=True)
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page(_language(request)))


@login_not_required
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """The service worker. It embeds a hash of the offline page, so phones update when that does."""
    language = _language(request)
    page = _offline_page(language)
    linked = re.findall(rf'"({re.escape(settings.STATIC_URL)}[^"#]+)', page)
    imported = [f"js/live/{file.name}" for file in _SCRIPTS.glob("*.js") if file != _WORKER]
    setup = {
        "version": hashlib.sha256(page.encode()).hexdigest()[:12],
        "page": f"{reverse('offline')}?language={language}",
        "files": sorted({*linked, *map(static, [*imported, "js/numbers.js"])}),
        "probe": reverse("health"),
    }
    script = f"const SETUP = {json.dumps(setup)};\n{_WORKER.read_text(encoding='utf-8')}"
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


def _language(request: HttpRequest) -> str:
    asked = request.GET.get("language", "")
    return asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE


def _offline_page(language: str) -> str:
    """The offline page's HTML, rendered without a request so that it holds no player's data."""
    context = {
        "user": {"is_authenticated": True},
        "form": StartTimerForm(prefix=PREFIX),
        "offers": {"backers": [], "tickets": []},
    }
    with translation.override(language):
        return render_to_string("sessions_log/live/offline.html", context)
