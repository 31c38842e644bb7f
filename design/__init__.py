"""The parts that every page is made of. Their templates are in templates/design."""
