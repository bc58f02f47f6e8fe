"""What real matches say of a level: its floors, its ways, and who sees whom."""
