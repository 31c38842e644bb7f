"""Exchange rates: where they come from, and which one a row gets."""
