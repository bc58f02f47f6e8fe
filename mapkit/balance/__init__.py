"""Judging a map by play: analysis, bots, playtests, suggestions and cooldowns."""
