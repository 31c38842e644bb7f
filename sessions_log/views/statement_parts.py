"""What a stable's statement and a backer's have in common: addresses, pages and cells."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from notation import formatting

PAGE_SIZE = 100


@dataclass(frozen=True)
class Address:
    """A page's query. Its links repeat the `kept` parameters, and nothing else that was sent."""

    query: Mapping[str, Any]
    kept: dict[str, str]

    def asked(self, name: str) -> str:
        return str(self.query.get(name, ""))

    def keeping(self, **more: str) -> "Address":
        return Address(self.query, self.kept | more)

    def to(self, **more: object) -> str:
        return f"?{urlencode(self.kept | more)}"  # type: ignore[arg-type]


class Pages(NamedTuple):
    shown: str  # as "101–200 of 412"
    links: list[tuple[str, str, bool]]  # a label, its address, and whether it is this page


def page_of(rows: Any, address: Address) -> tuple[list[Any], Pages | None]:
    """The rows of the page that is asked for. `page=all` is for printing."""
    paginator, is_all = Paginator(rows, PAGE_SIZE), address.asked("page") == "all"
    if paginator.num_pages == 1:
        return rows[:], None
    page = paginator.get_page(address.asked("page"))
    near = paginator.get_elided_page_range(page.number, on_each_side=2, on_ends=1)
    links = [
        (formatting.number(each), address.to(page=each), each == page.number and not is_all)
        for each in near
        if isinstance(each, int)
    ]
    links.append((_("All"), address.to(page="all"), is_all))
    first, last = (1, len(rows)) if is_all else (page.start_index(), page.end_index())
    counts = {"first": first, "last": last, "count": len(rows)}
    shown = {name: formatting.number(count) for name, count in counts.items()}
    return rows[first - 1 : last], Pages(_("%(first)s–%(last)s of %(count)s") % shown, links)


def dated(day: str, what: str) -> str:
    return format_html('<span class="day">{}</span> {}', day, what)
