"""How people write numbers, money, durations and stakes, in either language."""
