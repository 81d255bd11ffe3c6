"""A table: seats, and all that every game shares."""
