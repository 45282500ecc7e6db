"""Searches for the strongest whole builds, and for exploits. Start at `survey.survey`.

A `Build` is cards, relics, upgrades and habits, and the `Purse` says which are legal. Its score comes from
`bots.trial_fight`. A fight is slow and its score is noisy, so the `Search` learns from all of its fights at
once: a `Model` fits the scores to each build's `Traits`, and chooses which of many `Mutations` gets a fight.
Most builds fight once, and only promising ones fight again.

The model only steers. Each reported figure comes from the `Judge`, on seeds that the search never used.
`outliers` bans the leader's cards and relics in turn. A "piece" is a card or a relic.
"""
