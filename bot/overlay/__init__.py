"""The coach's marks on the game itself. The only user of Qt, which runs in a process of its own."""
