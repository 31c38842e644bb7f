"""The JSON API, and the personal tokens that give access to it."""
