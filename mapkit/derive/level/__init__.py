"""From a 3D level to floors, storeys, pictures and regions. Each stage has a file."""
