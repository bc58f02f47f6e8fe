"""Sightline zones: groups of regions that hold every must pair and no must-not pair."""
