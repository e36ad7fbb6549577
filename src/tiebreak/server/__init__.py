"""Serves the page and the JSON API."""
