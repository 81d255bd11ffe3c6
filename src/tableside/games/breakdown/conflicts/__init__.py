"""A Conflict, from its start to what the Tone does to each Pro."""
