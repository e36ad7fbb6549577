"""What is said about each kind of finding: a `Document`, and its JSON."""
