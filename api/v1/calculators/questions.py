"""Puts a JSON request to a calculator's own form, which has its defaults, limits and refusals."""

import re
from collections.abc import Callable
from contextlib import nullcontext
from typing import Annotated, Any, Literal, TypeVar, get_type_hints

from django.core.exceptions import RequestDataTooBig, ValidationError
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from ninja import Router
from ninja.decorators import decorate_view
from pydantic import Field, create_model

from api.v1.calculators.numbers import ArrayField, Number, Sitting
from api.v1.errors import replies, reply_to
from api.v1.values import Shape
from calculators import fields, gate
from calculators.calculator import CalculatorForm
from calculators.pasting.sessions import MAX_SESSIONS
from calculators.pokermath.icm import MAX_PLAYERS
from calculators.views import LARGEST_REQUEST, LIGHT_REQUEST

F = TypeVar("F", bound=Callable[[Any], Shape])
router = Router(tags=["calculators"], auth=None)


def _declared(field: Any) -> tuple[Any, Any]:
    kind: Any = Number
    if isinstance(field, fields.Sessions):
        kind = Annotated[list[Sitting], Field(max_length=MAX_SESSIONS)]
    elif isinstance(field, fields.PastedList):
        kind = Annotated[list[Number], Field(max_length=MAX_PLAYERS)]
    elif isinstance(field, fields.Choice):
        choices: Any = field.choices
        kind = Literal[tuple(dict(choices))]
    with translation.override("en"):
        title = str(field.label)
    if field.required and field.initial is None:
        return kind, Field(title=title)
    return kind | None, Field(field.initial, title=title)


def _turn(request: HttpRequest) -> Any:
    return gate.heavy_work.turn(request.META.get("REMOTE_ADDR", ""))


def _size(request: HttpRequest) -> int:
    length = str(request.META.get("CONTENT_LENGTH", ""))
    return int(length) if length.isdecimal() else 0


def _long_ones_wait(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Reading a long request is work too, so it takes its turn before it is read."""

    def waiting(request: HttpRequest) -> HttpResponse:
        if _size(request) > LARGEST_REQUEST:
            return reply_to(RequestDataTooBig())
        try:
            with _turn(request) if _size(request) > LIGHT_REQUEST else nullcontext():
                return view(request)
        except gate.Busy as busy:
            return reply_to(busy)

    return waiting


def answers(path: str, form_class: type[CalculatorForm], names: str) -> Callable[[F], F]:
    """Serve a function of a cleaned form. `names` are the form's fields that the API promises."""

    def serve(figures: F) -> F:
        name, form_fields = re.sub("[-/]", "_", path), form_class().fields
        declared: Any = {each: _declared(form_fields[each]) for each in names.split()}
        title = name.title().replace("_", "")
        shape = create_model(f"{title}Question", __base__=Shape, **declared)
        arrays = {
            key: ArrayField(field)
            for key, field in form_fields.items()
            if isinstance(field, fields.PastedList)
        }
        # The plain `solve`, since a page's own may add sentences to its answer.
        own = {"answer": figures, "solve": CalculatorForm.solve, **arrays}
        in_figures: Any = type(title, (form_class,), own)

        def calculate(request: HttpRequest, body: shape) -> Any:  # type: ignore[valid-type]
            given = vars(body)
            form = in_figures(
                in_figures.data_from_link(given) | {key: given[key] for key in arrays}
            )
            waits = _size(request) <= LIGHT_REQUEST and form.is_valid() and form.is_heavy()
            with _turn(request) if waits else nullcontext():
                answer = form.solve()
            if answer is None:
                raise ValidationError(form.errors.as_data())
            return answer

        router.post(
            f"/calculators/{path}",
            response=replies(get_type_hints(figures)["return"]),
            operation_id=f"calculate_{name}",
            url_name=name,
            summary=path,
            description=figures.__doc__,
        )(decorate_view(_long_ones_wait)(calculate))
        return figures

    return serve
