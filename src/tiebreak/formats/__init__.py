"""Readers and writers of tournament files."""
