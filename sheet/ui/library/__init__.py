"""The characters and chronicles that the window has open, kept in step with their files."""
