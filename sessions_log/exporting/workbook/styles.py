"""The workbook's look, which is the site's."""

from typing import Any

from notation import formatting
from notation.currencies import WITHOUT_CENTS

INK, MUTED, LINE, WASH = "#181C24", "#5A6373", "#E0E3E9", "#F4F5F7"
ACCENT, DEEP, WIN, LOSS, YELLOW = "#2856C8", "#1B2A4E", "#0D7442", "#B92B32", "#FFF200"

_TRAITS: dict[str, dict[str, Any]] = {
    "header": {"bold": True, "font_color": "#FFFFFF", "bg_color": DEEP, "text_wrap": True},
    "computed_header": {"bg_color": ACCENT},
    "computed": {"bg_color": WASH, "bottom": 1, "bottom_color": LINE},
    "ruled": {"bottom": 1, "bottom_color": LINE},
    "title": {"bold": True, "font_size": 20, "font_color": DEEP},
    "section": {"bold": True, "font_color": ACCENT, "bottom": 2, "bottom_color": ACCENT},
    "muted": {"font_color": MUTED},
    "input": {"bg_color": YELLOW, "border": 1, "border_color": MUTED},
    "bold": {"bold": True},
    "large": {"bold": True, "font_size": 14},
    "part": {"indent": 1, "align": "left", "font_color": MUTED},
    "right": {"align": "right"},
    "centre": {"align": "center"},
    "left": {"align": "left", "indent": 1},
    "top": {"valign": "top"},  # clear of the filter's button
}


class Styles:
    """`styles("money", "bold")`: a kind of number or a trait, and any more traits."""

    def __init__(self, workbook: Any, currency: str) -> None:
        self._workbook = workbook
        self._made: dict[tuple[str, ...], Any] = {}
        portuguese = formatting.locale().language == "pt"
        symbol = formatting.symbol(currency).replace('"', "")
        self.unit = f'"{symbol}{" " * (portuguese or symbol[-1:].isalnum())}"'
        total = self.unit + ("#,##0" if currency in WITHOUT_CENTS else "#,##0.00")
        self.numbers = {
            "text": "@",  # so that a typed 1/2 does not turn into a date
            "date": "dd\\/mm\\/yyyy" if portuguese else "yyyy\\-mm\\-dd",
            "month": "[$-416]mmm\\/yy" if portuguese else "[$-409]mmm\\ yy",
            "day": "dd\\/mm\\/yy" if portuguese else "[$-409]d\\ mmm\\ yy",
            "time": "hh:mm",
            "count": "#,##0",
            "hours": "#,##0.00",
            "rate": "0.0000####",
            "money": "#,##0.00",
            "result": "+#,##0.00;-#,##0.00;0.00",
            "blinds": "+#,##0.0;-#,##0.0;0.0",
            "total": f"{total};-{total}",
            "total_result": f"+{total};-{total};{total}",
            "percent": "0.0%",
            "percent_result": "+0.0%;-0.0%;0.0%",
        }

    def __call__(self, *names: str) -> Any:
        if names not in self._made:
            properties = {"font_color": INK, "valign": "vcenter"}
            for name in names:
                properties |= _TRAITS.get(name) or {"num_format": self.numbers[name]}
            self._made[names] = self._workbook.add_format(properties)
        return self._made[names]

    def colour_by_sign(self, sheet: Any, *cells: int) -> None:
        """`cells` is a first row and column, then a last."""
        # Text sorts above every number, so "above zero" would colour a dash too.
        for colour, least, most in (WIN, 1e-9, 1e15), (LOSS, -1e15, -1e-9):
            rule = {"type": "cell", "criteria": "between", "minimum": least, "maximum": most}
            look = self._workbook.add_format({"font_color": colour})
            sheet.conditional_format(*cells, rule | {"format": look})
