"""What any table may use between the moves of its game."""
