from collections import Counter
from zlib import crc32

import pytest

from game.campaign.run import Run
from game.campaign.shop import Reroll
from tests.scenes import CONTENT, content_with

ODDS = {"uncommon_odds": 0.5, "rare_odds": 0.1, "rare_step": 0.3, "most_odds": 2}
SHOP = CONTENT.to_data()["rules"]["shop"] | ODDS


@pytest.mark.parametrize("content", [CONTENT, content_with(rules={"shop": SHOP})])
def test_cards_without_a_rarity_are_offered_as_in_the_first_release(content):
    offers = []
    for seed in range(50):
        run = Run.begin(content, seed)
        run.state.waves_cleared = seed % 10
        offers += run.state.seats[0].offers
        run.apply(0, Reroll())
        offers += run.state.seats[0].offers
    assert crc32(" ".join(offers).encode()) == 1284912433


@pytest.mark.parametrize(("wave", "rare_odds"), [(1, 0.1), (4, 1.0), (10, 2.0)])
def test_a_rare_cards_odds_rise_with_the_wave_up_to_the_most(wave, rare_odds):
    cards = {
        name: {"type": 0, "rarity": name, "meta": {"shop_cost": 1}} for name in ("common", "uncommon", "rare")
    }
    free = {id_: {"type": spell.type} for id_, spell in CONTENT.spells.items()}
    run, seen = (
        Run.begin(content_with(spells=free | cards, rules={"shop": SHOP | {"offers": 1}}), 1),
        Counter(),
    )
    run.state.waves_cleared = wave - 1
    for _ in range(1500):
        run.shop(0).restock()
        seen.update(run.state.seats[0].offers)
    shares = [odds / (1.5 + rare_odds) for odds in (1, 0.5, rare_odds)]
    assert [seen[name] / 1500 for name in cards] == pytest.approx(shares, abs=0.04)
