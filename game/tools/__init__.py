"""Commands that only maintainers run: the balance tables, and the update of the translations."""
