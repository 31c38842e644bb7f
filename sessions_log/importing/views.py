from collections.abc import Callable
from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render, resolve_url
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import PlayerRequest
from calculators import gate
from notation import formatting
from sessions_log.importing import account_file, preview, saving
from sessions_log.importing.choices import Choices
from sessions_log.importing.forms import ChoicesForm, UploadForm, too_large, too_many
from sessions_log.importing.planning import Plan
from sessions_log.models import ImportBatch, Upload
from sessions_log.reading import File, Reading, Refusal
from sessions_log.reading.files.packed import MAGIC, pack
from sessions_log.reading.files.sources import were_chosen_together
from sessions_log.reading.limits import MEGABYTE
from sessions_log.reading.result import NoTable
from sessions_log.replies import owned, say_refused
from sessions_log.services import imports, uploads
from sessions_log.services.busy import skipped_if_busy

PAGES = "sessions_log/importing/"
BATCHES_A_PAGE = 20
SLOW_TO_OPEN = 200_000  # bytes of workbook

# Reading a large file takes seconds and hundreds of megabytes, so only two are read at once.
readings = gate.Gate(queue_size=5, per_visitor=3, timeout=30, concurrency=2)


def start(request: PlayerRequest) -> HttpResponse:
    with skipped_if_busy():
        uploads.clear_stale()
    if request.method != "POST":
        return _start_page(request, UploadForm())
    form = UploadForm(request.POST, request.FILES)
    if not form.is_valid():
        return _start_page(request, form)
    return redirect("import_preview", uploads.store(request.user, *form.named_data()).uuid)


def _start_page(request: PlayerRequest, form: UploadForm, refusal: str = "") -> HttpResponse:
    batches = ImportBatch.objects.filter(owner=request.user).defer("changes").order_by("-pk")
    context = {
        "form": form,
        "refusal": refusal,
        "largest": uploads.LARGEST,
        "megabytes": uploads.LARGEST // MEGABYTE,
        "too_large": too_large(),
        "most": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        "too_many": too_many(),
        "waiting": uploads.waiting(request.user),
        "page": Paginator(batches, BATCHES_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, PAGES + "start.html", context)


def review(request: PlayerRequest, uuid: UUID) -> HttpResponse:
    if ImportBatch.objects.filter(owner=request.user, uuid=uuid).exists():
        return _leave(request, "home")  # a second tap, or the back button
    upload = owned(request, Upload, uuid)
    if uploads.is_saving(upload):
        return _wait(request, upload)
    try:
        return _review(request, upload)
    except gate.Busy:
        return _wait(request, upload, is_queued=True)


def _review(request: PlayerRequest, upload: Upload) -> HttpResponse:
    choices = _choices_of(upload)
    if request.method != "POST":
        return _preview(request, upload, ChoicesForm(None, request.user, choices))
    action = request.POST.get("action")
    if action == "cancel":
        uploads.discard(upload)
        return _leave(request, "import")
    form = ChoicesForm(request.POST, request.user, choices)
    chosen = Choices(forget=True) if action == "reset" else form.chosen()
    uploads.save_choices(upload, asdict(chosen))
    if form.errors and action != "reset":
        return _preview(request, upload, form)
    # Changed columns are seen in a preview first.
    if action == "import" and chosen.answers == choices.answers:
        with readings.turn(str(request.user.pk)), uploads.claimed(upload) as progress:
            return _save(request, upload, progress) if progress else _wait(request, upload)
    return redirect("import_preview", upload.uuid)


def _choices_of(upload: Upload) -> Choices:
    return Choices(**upload.choices)


def _preview(request: PlayerRequest, upload: Upload, form: ChoicesForm) -> HttpResponse:
    with readings.turn(str(request.user.pk)):
        return _preview_page(request, upload, form)


def _read(upload: Upload, data: bytes, choices: Choices) -> Reading:
    """A large workbook is parsed once: its cells then take the upload's place."""
    file = File(data)
    found = choices.read(file, upload.owner)
    is_workbook = found.layout and not found.layout.encoding and not data.startswith(MAGIC)
    if is_workbook and len(data) > SLOW_TO_OPEN and (table := file.table(choices.options())):
        uploads.replace_data(upload, pack(table.contents().sheets))
    return found


def _preview_page(request: PlayerRequest, upload: Upload, form: ChoicesForm) -> HttpResponse:
    player, data, choices = request.user, uploads.data_of(upload), _choices_of(upload)
    context: dict[str, Any] = {"upload": upload, "form": form, "choices": choices}
    try:
        if account_file.recognises(data):
            account = account_file.read(data)
            context |= {"found": account, "plan": account_file.plan(player, account)}
            context["nets"] = sorted(account.net.items())
            return render(request, PAGES + "account.html", context)
        found = _read(upload, data, choices)
    except Refusal as refusal:
        return _refused(request, upload, data, refusal)
    if choices != _choices_of(upload):
        uploads.save_choices(upload, asdict(choices))
        context["form"] = form = form if form.is_bound else ChoicesForm(None, player, choices)
    context |= {"found": found, **preview.of_reading(found)}
    if found.question:
        return render(request, PAGES + "question.html", context)
    context |= preview.of_plan(Plan(player, found, choices), form)
    return render(request, PAGES + "preview.html", context)


def _refused(request: PlayerRequest, upload: Upload, data: bytes, refusal: Refusal) -> HttpResponse:
    choices = _choices_of(upload)
    if choices.answers:  # the file was readable before the last one
        choices.answers.pop()
        uploads.save_choices(upload, asdict(choices))
        messages.error(request, _("That change was taken back. %s") % refusal)
        return _preview_page(request, upload, ChoicesForm(None, request.user, choices))
    if isinstance(refusal, NoTable) and refusal.layout:
        found, form = Reading(layout=refusal.layout), ChoicesForm(None, request.user, choices)
        context = {"upload": upload, "form": form, "found": found, "refusal": refusal}
        return render(request, PAGES + "question.html", context | preview.of_reading(found))
    pasted = "" if upload.file_name else data.decode("utf-8-sig", errors="replace")
    uploads.discard(upload)
    is_one = upload.file_name and not were_chosen_together(data)
    cause = f"{upload.file_name}: {refusal}" if is_one else str(refusal)
    return _start_page(request, UploadForm(initial={"rows": pasted}), cause)


def _save(
    request: PlayerRequest, upload: Upload, progress: Callable[[int], object]
) -> HttpResponse:
    player, data, choices = request.user, uploads.data_of(upload), _choices_of(upload)
    batch = saving.new_batch(player, upload.file_name, upload.uuid)
    again, plan = redirect("import_preview", upload.uuid), None
    try:
        if account_file.recognises(data):
            account = account_file.read(data)
            progress(saving.READ)
            saving.save_account(batch, account)
        else:
            found = choices.read(data, player)
            if found.question:
                return again
            progress(saving.READ)
            plan = saving.save(batch, found, choices, progress)
            if plan.missing_rates:
                messages.error(request, _("Nothing was imported yet: an exchange rate is missing."))
                return again
            if plan.owners.in_doubt:
                messages.error(request, _("Nothing was imported yet: choose whose money it is."))
                return again
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return again
    except ValidationError as error:
        say_refused(request, error)
        return again
    uploads.discard(upload)
    if not batch.pk:
        messages.info(request, _("There was nothing new to import."))
        return _leave(request, "import")
    undo_at = reverse("undo_import", args=[batch.uuid])
    messages.success(request, _outcome(batch, plan), extra_tags=undo_at)
    # With no JavaScript, a wallet can be chosen and imported to with no preview in between.
    for remark in plan.on_closed_days if plan else ():
        messages.warning(request, remark)
    return _leave(request, "home")


def _outcome(batch: ImportBatch, plan: Plan | None) -> str:
    finished = len(plan.completions) if plan else 0
    updated, left = (plan.updated, plan.left_as_they_were) if plan else (0, 0)
    updated += plan.grown if plan else 0
    said = [
        ngettext("%s row imported.", "%s rows imported.", batch.added),
        ngettext("%s open session finished.", "%s open sessions finished.", finished),
        ngettext("%s row updated.", "%s rows updated.", updated),
        ngettext("%s changed row left as it was.", "%s changed rows left as they were.", left),
        ngettext("%s row skipped.", "%s rows skipped.", batch.skipped),
    ]
    parts = zip(said, (batch.added, finished, updated, left, batch.skipped), strict=True)
    return " ".join(text % formatting.number(n) for text, n in parts if n) or _("Saved.")


def _wait(request: PlayerRequest, upload: Upload, is_queued: bool = False) -> HttpResponse:
    if request.method == "POST" or request.htmx:
        if is_queued and request.POST.get("action") == "import":
            message = _("Nothing was imported yet: other files are being read. Try again.")
            messages.error(request, message)
        return _leave(request, reverse("import_preview", args=[upload.uuid]))
    response = render(request, PAGES + "saving.html", {"upload": upload, "is_queued": is_queued})
    response["Refresh"] = "2"
    return response


def _leave(request: PlayerRequest, to: str) -> HttpResponse:
    return HttpResponseClientRedirect(resolve_url(to)) if request.htmx else redirect(to)


@require_GET
def progress(request: PlayerRequest, uuid: UUID) -> HttpResponse:
    if ImportBatch.objects.filter(owner=request.user, uuid=uuid).exists():
        return JsonResponse({"percent": 100})
    return JsonResponse({"percent": owned(request, Upload, uuid).percent})


@require_POST
def undo(request: PlayerRequest, uuid: UUID) -> HttpResponse:
    try:
        imports.undo(owned(request, ImportBatch, uuid))
        messages.success(request, _("The import was undone."))
    except ValidationError as error:
        say_refused(request, error)
    return redirect("import")
