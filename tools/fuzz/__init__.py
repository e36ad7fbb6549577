"""Feeds the readers damaged files: `python -m tools.fuzz --runs N`."""
