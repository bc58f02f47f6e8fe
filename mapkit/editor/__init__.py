"""The editor's server and its page."""
