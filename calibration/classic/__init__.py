"""Finds grey, bevelled boards by their lines, with no template and at any zoom."""
