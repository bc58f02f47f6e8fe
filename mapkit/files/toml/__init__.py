"""TOML for people: errors with lines and causes, and rewrites that keep comments."""
