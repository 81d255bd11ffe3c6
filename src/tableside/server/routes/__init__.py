"""The HTTP routes, a module for each subject, and what they share."""
