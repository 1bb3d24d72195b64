"""Playing, solving and stepping through the deals of any game."""
