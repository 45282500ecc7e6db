"""Online co-op: what crosses the network, the server, and its clients."""
