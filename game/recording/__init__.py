"""The recording file, with its writer, reader and verifier."""
