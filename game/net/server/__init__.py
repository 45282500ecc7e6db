"""The server: one main process that owns the socket, and worker processes that run the rooms.

The `Gateway` decrypts packets and checks join codes. `Server` carries what clients send, in envelopes, over
a pipe to the worker that runs their `Room`, and carries the replies back. During a fight, the room's
`Authority` steps the true world. Between fights, the room is saved in the `Store`. A `Watchdog` shows when a
worker is stuck. Start with `room.py`.
"""
