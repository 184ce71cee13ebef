"""Dialogs. None is imported until it is opened."""
