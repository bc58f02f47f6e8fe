"""Shapes only: nothing here knows the game."""
