"""Questions asked of the standings. Each module returns plain data and prints nothing."""
