"""The views and delegates that show the models."""
