"""The coach's marks on the game, and its caption. Only this uses Qt, in a process of its own."""
