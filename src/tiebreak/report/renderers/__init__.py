"""A `Document` in each output format but HTML."""
