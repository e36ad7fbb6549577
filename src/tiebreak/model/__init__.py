"""The facts of a tournament, as its source recorded them."""
