from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.http import require_POST

from accounts.forms import ExtrasForm, PreferencesForm
from accounts.models import Player, PlayerRequest


def preferences(request: PlayerRequest) -> HttpResponse:
    form = PreferencesForm(request.POST or None, request.user)
    if form.is_valid():
        Player.objects.filter(pk=request.user.pk).update(**form.cleaned_data)
        with translation.override(form.cleaned_data["language"]):
            messages.success(request, _("Saved."))
        return redirect("preferences")
    return render(request, "accounts/preferences.html", {"form": form})


def extras(request: PlayerRequest) -> HttpResponse:
    form = ExtrasForm(request.POST if request.method == "POST" else None, instance=request.user)
    if form.is_valid():
        Player.objects.filter(pk=request.user.pk).update(**form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("/more/")
    return render(request, "accounts/extras.html", {"form": form})


@login_not_required
@require_POST
def switch_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language")
    if isinstance(request.user, Player) and language in dict(settings.LANGUAGES):
        Player.objects.filter(pk=request.user.pk).update(language=language)
    return i18n.set_language(request)
