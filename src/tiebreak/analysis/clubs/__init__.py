"""School and club standings."""
