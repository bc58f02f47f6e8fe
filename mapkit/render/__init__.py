"""Drawing: one scene of plain shapes and text, and the writers that draw it."""
