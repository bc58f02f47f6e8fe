"""SVG, as Inkscape, Illustrator and Figma save it."""
