"""Builds the page as static files, which run this package in the browser."""
