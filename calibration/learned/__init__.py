"""Finds the tiles of a game in any look, by nothing but their repeat."""
