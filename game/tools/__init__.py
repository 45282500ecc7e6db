"""What works on the simulation with no window: scenarios, benchmarks, measurements, demos, bots."""
