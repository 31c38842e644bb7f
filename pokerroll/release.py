"""This release's number, which the package takes from here."""

VERSION = "0.2.0"
