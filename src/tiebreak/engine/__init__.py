"""Turns a tournament into terms, values and places."""
