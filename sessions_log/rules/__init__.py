"""The rules of money and time for one row, as plain functions. Money is in cents."""
