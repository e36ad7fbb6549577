"""Files to sheets. Nothing here knows what a column means."""
