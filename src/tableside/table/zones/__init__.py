"""Maps of zones that any game can play on. No game's rule is in here."""
