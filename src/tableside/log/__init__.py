"""What happened at a table, and the stores that keep it."""
