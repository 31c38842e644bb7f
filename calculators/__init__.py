"""The calculators: a form and a view for each, over `pokermath`."""
