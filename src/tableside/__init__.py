"""A table for story games that knows the rules."""
