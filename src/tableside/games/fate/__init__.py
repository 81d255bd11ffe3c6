"""Fate, with the Universal Conflict System."""
