"""SwissSys's two JSON files: its own, and its export for the web."""
