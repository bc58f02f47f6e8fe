"""The board itself at print size: its picture, tints, borders and labels."""
