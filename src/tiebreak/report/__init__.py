"""Turns findings into text, JSON, CSV, Markdown, XLSX and HTML."""
