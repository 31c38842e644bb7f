"""From bytes to sheets of raw cells: what kind of file it is, and whether it is within limits."""
