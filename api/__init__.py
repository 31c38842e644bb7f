"""The JSON API, and the personal tokens that open it."""
