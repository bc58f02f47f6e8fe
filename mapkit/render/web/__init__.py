"""The game as one web page, which needs no server and no network."""
