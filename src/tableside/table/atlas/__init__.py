"""The world that a campaign is played in: regions, locations, Faces and free pages."""
