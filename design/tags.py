"""One template tag for each part of a page. They are built in, so no template loads them."""

import json
from functools import cache
from secrets import token_hex
from typing import Any

from django import template
from django.forms.utils import flatatt
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.translation import gettext as _

from design.tables import Table, has_value

register = template.Library()
Values = dict[str, Any]


@register.simple_tag
@cache
def icon(name: str) -> str:
    """Returns the SVG for one of the icons that scripts/vendor.py lists."""
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("vendor/icons.svg"),
        name,
    )


@register.simple_tag(name="hint")
def hint_of(text: str, about: str) -> str:
    """A small ⓘ that opens `text`. `about` names it for screen readers."""
    return format_html(
        '<button type="button" class="hint" popovertarget="hint-{0}" aria-label="{1}">{2}</button>'
        ' <span class="meaning" id="hint-{0}" popover>{3}</span>',
        token_hex(4),
        _("About: %(about)s") % {"about": about},
        icon("info"),
        text,
    )


@register.simple_tag
def figure(
    label: str, value: str, *, id: str = "", link: str = "", aside: str = "", hint: str = ""
) -> str:
    """A labelled figure inside <dl class="figures">, or nothing if it has no value.

    The dashboard has 25, and rendering a file for each took a fifth of its time.
    """
    if not has_value(value):
        return ""
    return format_html(
        "<div><dt>{label}{hint}</dt> <dd><{tag}{id}{link}>{value}</{tag}> {aside}</dd></div>",
        label=label,
        hint=hint_of(hint, label) if hint else "",
        tag="a" if link else "span",
        id=format_html(' id="{}"', id) if id else "",
        link=format_html(' href="{}"', link) if link else "",
        value=value,
        aside=format_html("<small>{}</small>", aside) if aside else "",
    )


@register.inclusion_tag("design/row.html")
def row(
    title: str,
    *,
    link: str,
    id: str = "",
    detail: str = "",
    value: str = "",
    aside: str = "",
    icon: str = "",
) -> Values:
    """A link inside <div class="rows">: `title` over `detail`, and `value` over `aside`."""
    return {
        "title": title,
        "link": link,
        "id": id,
        "icon": icon,
        "detail": detail,
        "value": value,
        "aside": aside,
    }


@register.inclusion_tag("design/table.html")
def table(data: Table, label: str, *, id: str = "", css: str = "") -> Values:
    """With css="folding", each row is a small card on a phone."""
    rows, totals = data.sections
    return {"head": data.head, "rows": rows, "totals": totals, "label": label, "id": id, "css": css}


@register.inclusion_tag("design/chart.html")
def chart(spec: Values, label: str) -> Values:
    """static/js/chart.js describes `spec`, and `label` is for screen readers."""
    data = json.dumps(spec, separators=(",", ":"), allow_nan=False, default=str)
    return {"data": data, "label": label}


@register.inclusion_tag("design/range.html", name="range")
def range_bar(low: float, middle: float, high: float, *ends: str, reach: float = 0) -> Values:
    """A range as a bar beside zero. `ends` label it, and bars with one `reach` share a scale.

    It is hidden from screen readers, so say the same in words.
    """
    reach = reach or max(-low, high) or 1

    def across(value: float) -> float:
        return 50 + 49 * max(-1, min(1, value / reach))

    def span(start: float, end: float) -> tuple[str, str]:
        return f"{across(start):.1f}%", f"{across(end) - across(start):.1f}%"

    return {
        "lost": low < 0 and span(low, min(high, 0)),
        "won": high > 0 and span(max(low, 0), high),
        "middle": f"{across(middle):.1f}%",
        "ends": ends,
    }


@register.simple_block_tag(takes_context=True)
def notice(context: template.Context, content: str, css: str = "", **attributes: str | bool) -> str:
    """`css` starts with the tone: success, warning or error. `data_x=` is written `data-x=`."""
    named = {name.replace("_", "-"): value for name, value in attributes.items()}
    values = {"content": content, "css": css, "attributes": flatatt(named)}
    assert context.template
    return context.template.engine.get_template("design/notice.html").render(context.new(values))


class OnOpening(template.Node):
    def __init__(self, name: FilterExpression, content: NodeList) -> None:
        self.name, self.nodelist = name, content

    def render(self, context: template.Context) -> str:
        name, request = self.name.resolve(context), context["request"]
        values = {"name": name}
        if request.GET.get("open") == name:
            values["content"] = self.nodelist.render(context)
        else:
            query = request.GET.copy()
            query["open"] = name
            values["link"] = f"{request.path}?{query.urlencode()}"
        assert context.template
        page = context.template.engine.get_template("design/on_opening.html")
        return page.render(context.new(values))


@register.tag
def on_opening(parser: Parser, token: Token) -> OnOpening:
    """{% on_opening "NAME" %} inside <details> is rendered only for `?open=NAME`.

    Opening the fold fetches it, and without JavaScript a link leads there.
    """
    content = parser.parse(["endon_opening"])
    parser.delete_first_token()
    return OnOpening(parser.compile_filter(token.split_contents()[1]), content)
