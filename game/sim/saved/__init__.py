"""A world as plain data, and back. Saved worlds outlive the code, and come from other people."""
