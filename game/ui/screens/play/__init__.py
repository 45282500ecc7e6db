"""The screens in which a player fights."""
