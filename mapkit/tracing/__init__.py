"""Proposing regions from a drawing, a screenshot or a heightmap."""
