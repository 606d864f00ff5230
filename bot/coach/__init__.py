"""Explains a position to a person, in words and in a picture."""
