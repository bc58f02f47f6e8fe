"""Making one side of a board from the other: all at once, or after each edit."""
