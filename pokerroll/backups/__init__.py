"""Copies of the whole site. Whatever the site runs on, a copy is one SQLite file."""
