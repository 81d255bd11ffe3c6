"""Forms: the typed questions that an offer asks, and the odds beside their answers."""
