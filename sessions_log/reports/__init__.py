"""Skill or luck: reports, ranges, risk and downswings from the player's own log."""
