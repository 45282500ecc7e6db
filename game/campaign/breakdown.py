"""What each card, relic and effect of a seat has dealt in a run."""

from math import floor, fsum
from typing import Literal, NamedTuple

from game.campaign.run import Run


class Share(NamedTuple):
    """The damage of one entry in the data. "other" is damage whose source is not known, and has no id."""

    table: Literal["spells", "relics", "abilities", "effects", "other"]
    id: str
    damage: int


def breakdown(run: Run, seat: int) -> list[Share]:
    """Lists the sources from the largest down, with "other" last. The whole numbers add up to the total.

    The wand's actions are listed even if they dealt nothing. "other" is what a run had dealt when it was
    saved without sources, and what enemies did to themselves. It belongs to no seat of a party.
    """
    owned, content = run.state.seats[seat], run.content
    relic_of = {content.relics[id_].ability: id_ for id_ in run.relics(seat) if id_ in content.relics}
    wand = run.wand(seat)
    actions = [wand.cards[node.slot] for _depth, node in wand.nodes() if node.shot]
    exact = {Share("spells", id_, 0): 0.0 for id_ in actions}
    for table, by_id in owned.dealt.items():
        for id_, damage in by_id.items():
            is_relic = table == "abilities" and id_ in relic_of
            exact[Share("relics", relic_of[id_], 0) if is_relic else Share(table, id_, 0)] = damage
    exact = dict(sorted(exact.items(), key=lambda pair: -pair[1]))
    total = fsum(exact.values())
    if len(run.state.seats) == 1:
        if (other := run.state.figures.damage_dealt - total) >= 1:
            exact[Share("other", "", 0)] = other
        total = max(run.state.figures.damage_dealt, total)
    whole = {share: floor(damage) for share, damage in exact.items()}
    for share in sorted(exact, key=lambda each: whole[each] - exact[each])[
        : round(total) - sum(whole.values())
    ]:
        whole[share] += 1  # The largest fractions are rounded up.
    return [share._replace(damage=damage) for share, damage in whole.items()]
