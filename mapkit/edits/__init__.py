"""Pure functions from `Map` to `Map`."""
