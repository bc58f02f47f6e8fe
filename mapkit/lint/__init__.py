"""Judging a map: the rules, their findings and fixes, and the forms that CI reads."""
