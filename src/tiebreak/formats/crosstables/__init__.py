"""Tables with one participant to a row, and a column for each round or opponent."""
