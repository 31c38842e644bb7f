"""What every page is built from: icons, charts and form fields."""

import json
from typing import Any

from django import template
from django.forms.renderers import TemplatesSetting
from django.templatetags.static import static
from django.utils.html import format_html

register = template.Library()


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


@register.simple_tag
def icon(name: str) -> str:
    """One of the icons that scripts/vendor.py lists."""
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("vendor/icons.svg"),
        name,
    )


@register.inclusion_tag("site/chart.html")
def chart(spec: dict[str, Any], label: str) -> dict[str, str]:
    """A chart, as static/js/chart.js describes. `label` is what a screen reader says of it."""
    data = json.dumps(spec, separators=(",", ":"), allow_nan=False, default=str)
    return {"data": data, "label": label}
