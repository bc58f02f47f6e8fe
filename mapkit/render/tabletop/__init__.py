"""The game on a virtual table: its pictures, and a Tabletop Simulator save that uses them."""
