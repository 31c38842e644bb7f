"""A worksheet for a whole career.

XlsxWriter parses and stores every cell's formula. This writes each column's once, as a shared
formula, and each row straight into the library's stream. That takes private methods, so the library
is pinned. Its public calls make a whole export over twice as slow: see docs/benchmarks/export.md.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
from xml.sax.saxutils import escape

from xlsxwriter.utility import xl_col_to_name
from xlsxwriter.worksheet import Worksheet

Value = str | float | None


class ColumnSpec(NamedTuple):
    """A column's style and formula."""

    style: Any
    formula: str | None  # as it stands in row 2


class LongSheet(Worksheet):  # type: ignore[misc]
    def write_below_header(
        self, columns: Sequence[ColumnSpec], rows: Iterable[Sequence[Value]], count: int
    ) -> None:
        """Write the rows. In a formula's column, the value is the formula's stored result.

        Text is always written as text, even if it starts with "=".
        """
        self._write_single_row(count + 1)  # flushes the header row
        self._check_dimensions(count + 1, 0)
        self.dim_rowmax = count
        first, later = [], []
        for index, (style, formula) in enumerate(columns):
            letter = xl_col_to_name(index)
            cell = f'<c r="{letter}', f'" s="{style._get_xf_index()}"'
            shared = f'<f t="shared" si="{sum(bool(each.formula) for each in columns[:index])}"'
            whole = f'{shared} ref="{letter}2:{letter}{count + 1}">{escape(formula or "")}</f>'
            first.append((*cell, formula and whole))
            later.append((*cell, formula and f"{shared}/>"))
        for number, values in enumerate(rows, 2):
            self._write_line(str(number), first if number == 2 else later, values)

    def _write_line(self, number: str, cells: list[Any], values: Sequence[Value]) -> None:
        xml = [f'<row r="{number}">']
        for (opening, style, formula), value in zip(cells, values, strict=True):
            if value is None or value == "":
                if formula:
                    xml.append(f'{opening}{number}{style} t="str">{formula}<v></v></c>')
            elif not isinstance(value, str):
                xml.append(f"{opening}{number}{style}>{formula or ''}<v>{value!r}</v></c>")
            elif formula:
                xml.append(f'{opening}{number}{style} t="str">{formula}<v>{escape(value)}</v></c>')
            else:
                if "_x" in value or not value.isprintable():
                    value = self._escape_control_characters(value)
                text = f'<is><t xml:space="preserve">{escape(value)}</t></is>'
                xml.append(f'{opening}{number}{style} t="inlineStr">{text}</c>')
        self.fh.write("".join(xml) + "</row>")
