"""The simulation: commands go in, a tick passes, snapshots and events come out."""
