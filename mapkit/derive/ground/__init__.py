"""The kinds of ground that a board is derived from, behind one interface."""
