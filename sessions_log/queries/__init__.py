"""Reading the log for figures, lists and filters, always for one owner."""
