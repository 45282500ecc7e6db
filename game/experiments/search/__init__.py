"""What the searches of `wands` and `builds` share.

A `Deck` says which wands are legal. A `Breeder` draws parents from groups of good candidates, and changes
their cards at random. `Progress` shows how far a search has come. Each command judges the offspring in its
own way: `wands` on dummies, and `builds` in a fight.
"""
