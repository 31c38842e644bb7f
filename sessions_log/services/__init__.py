"""Every write to the log. Each is one transaction, and refuses with a ValidationError."""
