"""One module a command. Each exposes `command`, and imports its job only when run."""
