"""Where things are: the grid of enemies, the walls, and the way round them."""
