"""Colours, fonts and marks: the drawing that the screen and the printed page share."""
