"""Figures over many rows, with no database."""
