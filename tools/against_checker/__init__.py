"""Compares the engine with gacrux, FIDE's checker, which is used as a black box."""
