"""Cutting the floors of a 3D level into regions."""
