"""Reading a 3D level: its triangles, their looks, and its named places."""
