"""Lines of sight between standing spots, and the exposure that they add up to."""
