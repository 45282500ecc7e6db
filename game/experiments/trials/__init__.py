"""Single fights that an experiment repeats with many seeds."""
