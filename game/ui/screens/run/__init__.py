"""A run's shop and results, and the flow between them."""
