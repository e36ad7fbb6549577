"""Rulebooks as data, and the codes and labels that name tie-breaks."""
