"""Text boards as people type them and programs save them. What is ambiguous is refused."""
