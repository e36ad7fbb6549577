"""Holds the working tree to the last release. See docs/contributing.md."""
