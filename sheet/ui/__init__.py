"""The window. Only the entry point imports this."""
