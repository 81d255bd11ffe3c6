"""Exact odds: distributions, the ways to count them, and what counting may cost."""
