"""A player's data on its way out: a workbook, CSV, and the whole account as JSON."""
