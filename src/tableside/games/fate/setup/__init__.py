"""Making things: characters, opposition, aspects, conflicts and their victory conditions."""
