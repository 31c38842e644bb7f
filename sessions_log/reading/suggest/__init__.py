"""The only place that guesses: it proposes each `Mapping`, and lists what it doubts."""
