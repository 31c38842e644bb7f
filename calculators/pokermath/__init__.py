"""Poker mathematics as plain functions over numbers and NumPy arrays, with no Django."""
