"""A game as people play it: what they are offered, what they are shown, and what is kept."""
