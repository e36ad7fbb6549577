"""What each command takes and does, for the terminal, the page and the API alike."""
