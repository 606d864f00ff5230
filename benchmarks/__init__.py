"""Measurements of speed and strength. Each module is a command."""
