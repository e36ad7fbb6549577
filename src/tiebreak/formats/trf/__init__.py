"""FIDE's Tournament Report File, in every edition."""
