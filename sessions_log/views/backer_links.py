"""Where a player makes, lists and revokes links for backers."""

from ipaddress import ip_address
from urllib.parse import urlsplit
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.timezone import localtime
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.middleware import Handler
from accounts.models import PlayerRequest
from notation.fields import DayField
from sessions_log.forms.fields import add_errors
from sessions_log.forms.row import IdempotentForm
from sessions_log.models import BackerLink, Stable
from sessions_log.queries.backer_links import Scope, has_expired, links_of
from sessions_log.queries.names import backer_named
from sessions_log.replies import owned
from sessions_log.services import backer_links
from sessions_log.views.opened_link import address_of

_HOME_DOMAINS = (".local", ".lan", ".internal", ".home.arpa")


class LinkForm(IdempotentForm):
    last_day = DayField(
        label=_("Last day"),
        help_text=_("Leave it blank, and the link works until you revoke it."),
        required=False,
    )


def of_stable(request: PlayerRequest, uuid: UUID) -> HttpResponse:
    return _links(request, owned(request, Stable, uuid))


def of_backer(request: PlayerRequest) -> HttpResponse:
    if name := backer_named(request.user, request.GET.get("backer", "")):
        return _links(request, name)
    messages.warning(request, gettext("No share has that name now. Choose a backer."))
    return redirect("backers")


def page_for(scope: Scope) -> str:
    if isinstance(scope, Stable):
        return reverse("stable_links", args=[scope.uuid])
    return f"{reverse('backer_links')}?{urlencode({'backer': scope})}"


def _links(request: PlayerRequest, scope: Scope) -> HttpResponse:
    form, address = LinkForm(request.POST if request.method == "POST" else None), ""
    if form.is_valid():
        try:
            last_day = form.cleaned_data["last_day"]
            secret = backer_links.make_link(request.user, scope, last_day, form.new_uuid())
            # Shown in this reply: a redirect or a notice would have to store it.
            address = address_of(request, secret)
        except ValidationError as error:
            add_errors(form, error)
    context = {
        "form": form,
        "name": str(scope),
        "stable": scope if isinstance(scope, Stable) else None,
        "here": page_for(scope),
        "address": address,
        "reach": reach_of(address_of(request, "")),
        "links": [
            (it, localtime(it.made), has_expired(it)) for it in links_of(request.user, scope)
        ],
    }
    return render(request, "sessions_log/backer_links.html", context)


def reach_of(address: str) -> str:
    """Who can open it: this "computer", this "network", or as far as can be told "anyone"."""
    host = urlsplit(address).hostname or ""
    try:
        number = ip_address(host)
    except ValueError:
        if f".{host}".endswith(".localhost"):
            return "computer"
        return "network" if "." not in host or host.endswith(_HOME_DOMAINS) else "anyone"
    if number.is_loopback or number.is_unspecified:
        return "computer"
    return "anyone" if number.is_global else "network"


@require_POST
def revoke(request: PlayerRequest, uuid: UUID) -> HttpResponse:
    link = owned(request, BackerLink, uuid)
    backer_links.revoke(request.user, [link])
    messages.success(request, gettext("That link is revoked, and no longer works."))
    has_page = link.stable or backer_named(request.user, link.backer)
    return redirect(page_for(link.stable or link.backer) if has_page else "backers")


def revocations_told(get_response: Handler) -> Handler:
    """Middleware, since a share that revokes a link can be saved from many pages and the timer."""

    def middleware(request: HttpRequest) -> HttpResponse:
        ids: list[int] = []
        before = backer_links.revoked_on_reuse.set(ids)
        try:
            response = get_response(request)
        finally:
            backer_links.revoked_on_reuse.reset(before)
        if ids:  # read again, since the save may have been rolled back
            text = gettext(
                "The earlier link for %s was revoked, in case this is somebody else with that "
                "name. Make a new one under Backers and swaps."
            )
            for name in {it.backer for it in BackerLink.objects.filter(pk__in=ids, revoked=True)}:
                messages.warning(request, text % name)
        return response

    return middleware
