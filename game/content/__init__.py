"""The data files: their schemas, and reading, checking and saving them."""
