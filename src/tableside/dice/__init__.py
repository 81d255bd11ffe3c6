"""Dice: their notation, rolling them, and their exact odds."""
