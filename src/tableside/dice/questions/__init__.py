"""Questions of odds: stated by a game, swept over ranges, charted and exported."""
