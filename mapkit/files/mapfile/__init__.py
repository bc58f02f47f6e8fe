"""The map file: its schema, its reader and its writer."""
