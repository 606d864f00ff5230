"""The loop: what is known, what was clicked, what to do next and when to stop."""
