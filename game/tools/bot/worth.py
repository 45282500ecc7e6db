"""Measures the shipped data at length, and rewrites the result that every quick measurement starts from.

Run it after a change to the shipped relics, or a large one to the enemies. It changes how bots shop, so
measure the balance again afterwards.
"""

import argparse
from collections.abc import Sequence

from game.bots.bolt_worth import measure_bolts
from game.bots.relic_worth import measure_relics
from game.bots.worth import Worth
from game.bots.worth_cache import SHIPPED
from game.content.catalog import load_content
from game.storage import write_atomically
from game.workers import SentContent, Workers

BOLT_DRILLS, BUILDS = 150, 84


def main(words: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m game.tools.bot.worth", description=__doc__)
    parser.add_argument("--relics", action="store_true", help="measure only the relics again")
    only_relics, data = parser.parse_args(words).relics, SentContent(load_content())
    with Workers(None) as workers:
        if only_relics:
            old = Worth.model_validate_json(SHIPPED.read_bytes())
            worth = old.model_copy(update={"relics": {}, "caster_effects": {}})
        else:
            worth = measure_bolts(data, workers, Worth(), BOLT_DRILLS)
        worth = measure_relics(data, workers, worth, BUILDS)
    write_atomically(SHIPPED, worth.model_dump_json().encode())
    for id_, factor in sorted(worth.relics.items(), key=lambda pair: -pair[1]):
        print(f"{id_}: {factor:.3f} ± {worth.relic_errors[id_]:.3f}")


if __name__ == "__main__":
    main()
