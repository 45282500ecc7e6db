"""Bots that play the game with the same inputs and commands as a player.

Start at `policies.play_run`, which alternates shops and fights. In a shop, a `Shopper` buys what its
`Appraiser` rates highest. In a fight, a `Pilot` picks its targets from a snapshot (`perception`), asks its
tactic where to stand (`tactics`), rates the danger of each direction (`hazards`), and takes the safest one
that leads there (`navigation`). `volleys` tells how far a cast reaches. `enemy_flights` foresees the
attacks that do not fly straight.

An `Appraiser` rates by a `Worth`, which `worth_cache` finds for each version of the data. `bolt_worth` and
`relic_worth` measure it in the drills of `lanes`, and `fitting` makes a model of the results.

Unless a comment names another source, a weight or distance here is an estimate and not a measurement.
Changing one changes the tables in docs/balance.md. Distances are in pixels.
"""
