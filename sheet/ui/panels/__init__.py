"""One panel a game."""
