"""PokerRoll's own file formats, each described once for the code that writes and reads it."""
