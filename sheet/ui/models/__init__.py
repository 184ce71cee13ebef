"""Qt models over characters."""
