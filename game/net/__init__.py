"""Online co-op. The server owns the true world, and only inputs cross the network.

The simulation is deterministic. So the server decides every seat's input for each tick and sends those inputs
to all players, and each player steps its own copy of the world. A player also runs a few ticks ahead on
guesses, and rolls back when a guess was wrong. A watcher simulates nothing and is sent snapshots.

`protocol/` defines the bytes; `server/` and `client/` are the two ends. Start with `protocol/messages.py`.
"""
