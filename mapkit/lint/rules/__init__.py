"""One module a family of rules. The registry finds them all."""
