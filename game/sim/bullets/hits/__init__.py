"""What a bullet may hit, what it meets along one step, and what happens then."""
