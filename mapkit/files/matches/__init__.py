"""Recorded matches: ScrimTime logs, and the CSV that any game can give and that is stored."""
