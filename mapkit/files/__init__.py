"""The map file, pictures, heightmaps and other tools' formats."""
