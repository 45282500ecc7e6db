"""The sandbox: free play in any scenario, with a debug shop that gives any card and spawns any enemy."""
