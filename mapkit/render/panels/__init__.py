"""A board's panels laid side by side, with their pictures, titles and stairs."""
