"""The timer at the table: taps from any device, with or without a signal."""
