"""What a screen or a bot plays through."""
