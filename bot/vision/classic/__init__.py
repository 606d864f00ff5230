"""Reads grey, bevelled boards."""
