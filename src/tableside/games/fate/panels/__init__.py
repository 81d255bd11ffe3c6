"""What the table shows of a Fate game."""
