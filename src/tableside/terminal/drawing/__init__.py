"""Turns what a seat sees into lines of styled text. Nothing here takes a key."""
