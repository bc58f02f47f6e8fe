"""From a 3D level to floors, storeys and pictures. Each stage has a file."""
