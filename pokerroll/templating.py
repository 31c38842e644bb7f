"""The form renderer. It writes fields and common widgets in Python, and the rest from templates.

Django's widget templates include one another for each option and each set of attributes, which
comes to 400 templates for the session form. The HTML here is the same as theirs.
"""

import html
from collections.abc import Callable
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.utils.formats import localize
from django.utils.html import conditional_escape

Widget = dict[str, Any]  # the context that `Widget.get_context` makes


def _escape(value: Any) -> str:
    # Most values are plain strings, for which Django's checks cost more than the escaping.
    return html.escape(value) if type(value) is str else conditional_escape(value)


def _attributes(attrs: dict[str, Any]) -> str:
    return "".join(
        f" {name}" if value is True else f' {name}="{_escape(value)}"'
        for name, value in attrs.items()
        if value is not False
    )


def _input(widget: Widget) -> str:
    value = {} if widget["value"] is None else {"value": str(widget["value"])}
    attrs = {"type": widget["type"], "name": widget["name"], **value, **widget["attrs"]}
    return f"<input{_attributes(attrs)}>"


def _textarea(widget: Widget) -> str:
    # Browsers drop the first line break, which would otherwise be the text's own.
    attrs = _attributes({"name": widget["name"], **widget["attrs"]})
    return f"<textarea{attrs}>\n{_escape(widget['value'] or '')}</textarea>"


def _option(option: Widget) -> str:
    attrs = _attributes({"value": str(option["value"]), **option["attrs"]})
    return f"<option{attrs}>{_escape(localize(option['label']))}</option>"


def _select(widget: Widget) -> str:
    groups = ""
    for group, options, _index in widget["optgroups"]:
        inner = "".join(map(_option, options))
        groups += f'<optgroup label="{_escape(group)}">{inner}</optgroup>' if group else inner
    return f"<select{_attributes({'name': widget['name'], **widget['attrs']})}>{groups}</select>"


def _radio(option: Widget) -> str:
    target = _attributes({"for": option["attrs"].get("id", False)})
    return (
        f"<div><label{target}>{_input(option)} {_escape(localize(option['label']))}</label></div>"
    )


def _radios(widget: Widget) -> str:
    groups = ""
    for group, options, _index in widget["optgroups"]:
        inner = "".join(map(_radio, options))
        groups += f"<div><label>{_escape(group)}</label>{inner}</div>" if group else inner
    attrs = {name: widget["attrs"].get(name) or False for name in ("id", "class")}
    return f"<div{_attributes(attrs)}>{groups}</div>"


def _field(field: forms.BoundField) -> str:
    """A widget with its label, errors and help."""
    label, widget, notes = _escape(field.label), str(field), str(field.errors or "")
    if field.help_text:
        notes += f'<p class="help" id="{field.auto_id}_helptext">{_escape(field.help_text)}</p>'
    if field.use_fieldset:
        attrs = _attributes({"class": "field", "aria-describedby": field.aria_describedby or False})
        return f"<fieldset{attrs}><legend>{label}</legend> {widget} {notes}</fieldset>"
    if isinstance(field.field.widget, forms.CheckboxInput):
        control = f'<div><label class="check">{widget}{label}</label></div>'
    else:
        target = _escape(field.id_for_label)
        control = f'<label for="{target}">{label}</label> <div class="control">{widget}</div>'
    return f'<div class="field">{control} {notes}</div>'


_INPUTS = ("text", "number", "email", "password", "search", "hidden", "date", "time", "checkbox")
_WIDGETS: dict[str, Callable[[Widget], str]] = {
    f"django/forms/widgets/{name}.html": write
    for name, write in (
        dict.fromkeys(_INPUTS, _input)
        | {"textarea": _textarea, "select": _select, "radio": _radios}
    ).items()
}


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"

    def render(
        self, template_name: str, context: dict[str, Any], request: HttpRequest | None = None
    ) -> str:
        if template_name == self.field_template_name:
            return _field(context["field"])
        if write := _WIDGETS.get(template_name):
            return write(context["widget"])
        return super().render(template_name, context, request)
