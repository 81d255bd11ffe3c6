"""Records, steps, offers and views. It knows no game, and does no input or output."""
