"""From one record a game, as lists and PGN have it, to a tournament."""
