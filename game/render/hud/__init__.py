"""What is drawn on top of the arena: the player's panels, cards, and the notes of a lab or a demo."""
