"""What readers share on the way to an event: who is who, byes, totals and team matches."""
