"""One game, turn by turn: the fighters, the contest, and what happens."""
