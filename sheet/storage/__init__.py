"""Folders, files and their formats. Imports no Qt."""
