"""Other tools' files: a reader for each gives a `Drawing`, which then becomes regions or walls."""
