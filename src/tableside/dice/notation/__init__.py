"""Dice notation: from what people type to a tree, and back."""
