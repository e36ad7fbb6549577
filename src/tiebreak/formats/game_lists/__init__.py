"""Tables with one game, or one match, to a row."""
