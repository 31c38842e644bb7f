"""The log: sessions and money, their rules, and their pages."""
