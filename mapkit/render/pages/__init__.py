"""The pages round the board: the poster, the sheets, the cover and the players' pages."""
