"""Template tags for icons and charts, and the form renderer."""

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
    """Returns the SVG for one of the icons that scripts/vendor.py lists."""
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("vendor/icons.svg"),
        name,
    )


@register.inclusion_tag("site/chart.html")
def chart(spec: dict[str, Any], label: str) -> dict[str, str]:
    """Render a chart. static/js/chart.js describes `spec`, and `label` is for screen readers."""
    data = json.dumps(spec, separators=(",", ":"), allow_nan=False, default=str)
    return {"data": data, "label": label}
