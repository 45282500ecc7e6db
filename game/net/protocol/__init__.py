"""What server and clients send each other over QUIC. A decoder raises `BadMessageError` for bad bytes."""
