"""Roster files: characters, effects and the rules' open choices."""

from pathlib import Path

DEFAULT_ROSTER = Path(__file__).with_name("default.toml")
