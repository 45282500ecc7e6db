"""The balance tables, which are measured by letting bots play whole runs."""
