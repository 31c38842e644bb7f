"""Backups of the whole site. A backup is one SQLite file, even for a site on PostgreSQL."""
