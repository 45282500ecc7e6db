"""Geometry: the walls (`terrain`), pathfinding (`routes`), and finding nearby enemies (`spatial_grid`)."""
