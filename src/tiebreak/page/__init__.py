"""The page: its templates, its scripts and what it shows. It knows no HTTP."""
