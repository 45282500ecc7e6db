"""Films, demos and clips, and their export to GIF, MP4 and PNG."""
