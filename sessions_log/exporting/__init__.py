"""Exports: a workbook, CSV, and the whole account as JSON."""
