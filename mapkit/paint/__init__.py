"""Painting a board from its shapes alone. Lengths here are the metres of the painted scene."""
