"""The player, and their language, currency and time zone."""
