"""The game's screens, with a folder for each part of the product. `common` and `wand` hold shared parts."""
