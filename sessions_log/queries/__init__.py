"""Every read of the log, each for one owner."""
