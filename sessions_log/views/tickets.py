from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import PlayerRequest
from sessions_log.forms.fields import add_errors
from sessions_log.forms.ticket import GiftForm, TicketEndForm
from sessions_log.models import Ticket
from sessions_log.queries.balances import tickets_of
from sessions_log.replies import owned, say_refused, say_saved
from sessions_log.services import tickets as service
from sessions_log.views.deletion import delete_rows

MOST_PAST = 100


def tickets(request: PlayerRequest) -> HttpResponse:
    form = GiftForm(request.POST or None, request.user)
    if form.is_valid():
        try:
            service.add_gift(request.user, form.ticket())
            say_saved(request, _("Saved."), [form])
            return redirect("tickets")
        except ValidationError as error:
            add_errors(form, error)
    mine = tickets_of(request.user)[::-1]
    held, past = (
        [each for each in mine if each.is_held],
        [each for each in mine if not each.is_held],
    )
    context = {"form": form, "held": held, "past": past[:MOST_PAST]}
    return render(request, "sessions_log/tickets.html", context)


def end(request: PlayerRequest, uuid: UUID) -> HttpResponse:
    ticket, form = owned(request, Ticket, uuid), TicketEndForm(request.POST or None, request.user)
    if form.is_valid():
        how, day, price = (form.cleaned_data[name] for name in ("end", "date", "sold_for"))
        try:
            service.end_ticket(request.user, ticket, how, day, price or 0)
            say_saved(request, _("Saved."), [form])
            return redirect("tickets")
        except ValidationError as error:
            add_errors(form, error)
    return render(request, "sessions_log/ticket_end.html", {"form": form, "ticket": ticket})


@require_POST
def take_back(request: PlayerRequest, uuid: UUID) -> HttpResponse:
    try:
        service.end_ticket(request.user, owned(request, Ticket, uuid), "", None)
    except ValidationError as error:
        say_refused(request, error)
    return redirect("tickets")


@require_POST
def delete(request: PlayerRequest, uuid: UUID) -> HttpResponse:
    return delete_rows(request, gifts=Ticket.objects.filter(pk=owned(request, Ticket, uuid).pk))
