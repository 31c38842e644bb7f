"""From a frozen `Mapping` to rows. Nothing here guesses, and nothing imports `suggest`."""
