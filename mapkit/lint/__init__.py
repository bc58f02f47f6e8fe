"""Judging a map: the rules, their findings and their fixes."""
