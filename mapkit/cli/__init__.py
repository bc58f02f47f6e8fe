"""The command line: it parses, calls `api` and shows."""
