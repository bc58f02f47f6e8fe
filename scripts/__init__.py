"""Programs that make files of the repository. They are no part of the mapkit package."""
