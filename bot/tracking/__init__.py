"""Turns readings into games: which board it is, whether all is in view, and whether it goes on."""
