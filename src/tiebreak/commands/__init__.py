"""What each command does, from options and files to findings: for `cli` and `web` alike."""
