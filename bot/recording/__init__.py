"""Keeps what the bot saw and did, and runs it through the bot again."""
