"""Plays Swiss events out, for the outlook and for advice."""
