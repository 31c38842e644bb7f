"""The dashboard's line for each stable."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from notation.formatting import money
from sessions_log.forms.filters import FilterForm
from sessions_log.queries.stables import deal_of


def stable_lines(filters: FilterForm) -> Iterator[dict[str, str]]:
    """The stable on show, or else each deal that is running or has money to pay out."""
    today = filters.owner.today()
    shown = [each for each in filters.stables if each == filters.whose]
    for stable in shown or filters.stables:
        standing = deal_of(filters.owner, stable).standing()
        if shown or not stable.has_ended(today) or standing.to_chop or standing.rakeback_owed:
            yield {
                "title": stable.name,
                "link": reverse("stable", args=[stable.uuid]),
                "detail": _("To chop") if standing.to_chop else _("Makeup"),
                "value": money(standing.to_chop or standing.makeup, stable.currency),
            }
