"""What a character can roll for: how each is declared, and what comes of it."""
