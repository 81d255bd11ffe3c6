"""Scenarios: conflicts with their maps and characters, in a file that a person can write."""
