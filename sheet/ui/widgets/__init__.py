"""Small widgets that pages and panels are built from."""
