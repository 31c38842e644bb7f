"""A GET is a link, spelt one way. A POST is what was typed, in the player's language."""

from contextlib import ExitStack
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from calculators import gate
from calculators.calculator import Calculator, Family, Question
from calculators.catalogue import FAMILIES

LIGHT_REQUEST = 2000  # bytes: a longer one waits its turn before it is even read
LARGEST_REQUEST = 2_500_000


@login_not_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "calculators/index.html", {"families": FAMILIES})


@login_not_required
@csrf_exempt  # nothing is stored
@require_http_methods(["GET", "HEAD", "POST"])
def calculate(request: HttpRequest, family: Family, calculator: Calculator) -> HttpResponse:
    question = calculator.question(request.GET.get("mode"))
    if not question:
        raise Http404
    page = Page(request, family, calculator)
    size = _size(request)
    if size > LARGEST_REQUEST:
        return page.refuse(
            question(),
            _("That is too much text. A list can have up to 20,000 lines of 40 characters."),
            413,
        )
    turn = gate.heavy_work.turn(request.META.get("REMOTE_ADDR", ""))
    try:
        with ExitStack() as held:
            if size > LIGHT_REQUEST:
                held.enter_context(turn)
            form = _bound(question, request)
            if size <= LIGHT_REQUEST and form.is_valid() and form.is_heavy():
                held.enter_context(turn)
            return page.answer(form)
    except gate.Busy:
        return page.busy(question)


def _size(request: HttpRequest) -> int:
    body = str(request.META.get("CONTENT_LENGTH", ""))
    return len(request.META.get("QUERY_STRING", "")) + (int(body) if body.isdecimal() else 0)


def _in_link(request: HttpRequest) -> dict[str, str]:
    return {name: request.GET.get(name, "") for name in request.GET}


def _bound(question: type[Question], request: HttpRequest) -> Question:
    if request.method != "POST":
        return question.from_link(_in_link(request))
    typed = request.POST.dict()
    name, _equals, text = request.POST.get("preset", "").partition("=")
    return question(typed | {name: text})


class Page:
    """A calculator's whole page or, for htmx, only the parts that typing changes."""

    def __init__(self, request: HttpRequest, family: Family, calculator: Calculator) -> None:
        self.request, self.family, self.calculator = request, family, calculator
        self.live = "HX-Request" in request.headers

    def answer(self, form: Question) -> HttpResponse:
        query = form.query() if form.is_valid() else {}
        link = self.calculator.link(form.mode, query) if query else None
        remarks = form.remarks()
        if link and self.request.method == "POST" and not (self.live or remarks):
            return redirect(link)
        answer = form.solve()
        response = self._render(form, query, answer=answer, link=link, remarks=remarks)
        if self.live and answer:
            response["HX-Replace-Url"] = link or self.calculator.link(form.mode) or ""
        return response

    def busy(self, question: type[Question]) -> HttpResponse:
        # What was asked goes back in the form, for the page to send again.
        asked: dict[str, Any] = {}
        if self.request.method != "POST":
            asked = question.as_typed(_in_link(self.request), hurried=True)
        elif not self.live:
            asked = self.request.POST.dict()
        form = question(initial=asked)
        why = _("Other large calculations are ahead of this one. Try again in a moment.")
        response = self.refuse(form, why, 429)
        response["Retry-After"] = "1"
        return response

    def refuse(self, form: Question, why: str, status: int) -> HttpResponse:
        response = self._render(form, {}, refusal=why, busy=status == 429)
        response.status_code = status
        return response

    def _render(self, form: Question, query: dict[str, str], **context: Any) -> HttpResponse:
        calculator = self.calculator
        shared = {name: query[name] for name in self.family.shared if name in query}
        context |= {
            "calculator": calculator,
            "form": form,
            "action": calculator.link(form.mode),
            "modes": [(each.mode_label, calculator.link(each.mode)) for each in calculator.modes],
            "neighbours": [
                (each, each.link(query=shared) or each.path)
                for each in self.family.calculators
                if each is not calculator
            ],
        }
        template = "parts/update" if self.live else calculator.slug
        return render(self.request, f"calculators/{template}.html", context)
