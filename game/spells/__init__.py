"""Turns a wand, which is a row of cards, into the projectiles of one cast.

`evaluator` reads the cards from left to right. Each modifier is folded into a `CastStats`, and each action
becomes a `Shot`: one projectile with all of its numbers settled. The result is a `Wand`, which holds the
cast tree, the volley that a cast fires, and its cost. A wand is evaluated when it changes, not at each cast.
`deck` remembers the evaluator's recent steps, which similar wands share.

`editing` and `idle` serve the wand editors, and `rows` serves the searches and the bots' shopping.
"""
