"""The solid and dashed lines that an overhead picture draws over its level."""
