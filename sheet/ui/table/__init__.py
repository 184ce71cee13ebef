"""The storyteller's table."""
