from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.models import PlayerRequest
from sessions_log.forms.goals import GoalsForm
from sessions_log.replies import say_saved
from sessions_log.views.goals_card import goals_card


def goals(request: PlayerRequest) -> HttpResponse:
    player = request.user
    form = GoalsForm(request.POST or None, player)
    if not form.save():
        context = {"form": form, "goals": None if form.is_bound else goals_card(player)}
        return render(request, "sessions_log/goals.html", context)
    if any(form.cleaned_data.values()):
        player.switch_on("uses_goals")
    say_saved(request, _("Saved."), [form], player.currency)
    return redirect("goals")
