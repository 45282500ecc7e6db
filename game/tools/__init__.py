"""What works on the simulation with no window: benchmarks, bots and measurements."""
