"""How a board of some size is shared out among sheets of paper, before anything is drawn."""
