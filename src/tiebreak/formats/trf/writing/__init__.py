"""Writes TRF16 and TRF26."""
