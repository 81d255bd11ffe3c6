"""Readers of other tools' files, and what they share."""
