"""A module for each calculator: its form, and what it shows."""
