from typing import Any, NamedTuple


class Formula(NamedTuple):
    text: str
    value: Any  # the stored result; None shows as a dash


class Grid:
    """Buffers a small sheet's cells, since a streamed workbook must be written in row order."""

    def __init__(self) -> None:
        self._cells: dict[tuple[int, int], tuple[Any, Any]] = {}

    def put(self, row: int, column: int, content: Formula | str | float | None, style: Any) -> None:
        self._cells[row, column] = content, style

    def write(self, sheet: Any) -> None:
        for (row, column), (content, style) in sorted(self._cells.items()):
            if isinstance(content, Formula):
                value = "–" if content.value is None else content.value
                sheet.write_formula(row, column, content.text, style, value)
            elif content is None or content == "":
                sheet.write_blank(row, column, None, style)
            elif isinstance(content, str):
                sheet.write_string(row, column, content, style)
            else:
                sheet.write_number(row, column, content, style)
