"""Storeys in three dimensions: their floors, what is solid, and the ways up and down."""
