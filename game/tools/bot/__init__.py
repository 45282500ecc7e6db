"""Bots that play a whole run through ordinary commands, and the balance figures measured with them."""
