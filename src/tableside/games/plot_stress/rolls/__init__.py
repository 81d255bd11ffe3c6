"""Tests and Contests, from building a pool to what the win brings."""
