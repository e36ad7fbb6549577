"""Why somebody stands where they do: what decided, and the working behind each value."""
