"""Playing a map: analysis, the combat engine, bots and cooldowns."""
