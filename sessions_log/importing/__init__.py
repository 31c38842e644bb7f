"""From a reading to the log: `planning` says what would change, and `saving` changes it."""
