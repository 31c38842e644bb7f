"""The whole account as versioned JSON, out and back in. docs/export.md defines the format."""

from sessions_log.exporting.account_file.loading import load
from sessions_log.exporting.account_file.merging import Plan, plan
from sessions_log.exporting.account_file.parsing import AccountFile, read, recognises
from sessions_log.exporting.account_file.writing import write

__all__ = ["AccountFile", "Plan", "load", "plan", "read", "recognises", "write"]
