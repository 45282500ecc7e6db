"""The parts that the whole simulation is built from: pools of columns, events, timers and exact maths."""
