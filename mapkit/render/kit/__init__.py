"""The rules, and the pieces to cut out, all worded from the roster that the bots play by."""
