"""One module for each family of criteria. A docstring is the text that users are shown."""
