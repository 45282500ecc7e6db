"""What the rest of the simulation is built from: pools, columns, events, timers and exact maths."""
