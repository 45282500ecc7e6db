"""Bots that play the game with the same inputs and commands as a player.

Start at `policies.play_run`, which alternates shops and fights. In a shop, a `Shopper` buys what its
`Appraiser` rates highest. In a fight, a `Pilot` reads enemies and hazards from a snapshot (`perception`),
asks its tactic where to stand (`tactics`), and picks the safest direction that leads there (`navigation`).

Unless a comment names another source, a weight or distance here is an estimate and not a measurement.
Changing one changes the tables in docs/balance.md. Distances are in pixels.
"""
