"""The whole table in a terminal. Like the browser, it knows offers and panels, and no game."""
