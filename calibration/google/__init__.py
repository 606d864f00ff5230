"""Finds Google's board by its checkerboard, and fits its colours."""
