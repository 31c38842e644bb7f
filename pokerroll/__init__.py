"""The site: settings, URLs and the `pokerroll` command."""
