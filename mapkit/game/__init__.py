"""The rules of play: moves, sight, attacks and hexes."""
