"""What a game hands to the table, and how games are found."""
