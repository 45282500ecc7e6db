"""Sets up a single wave: a run that is about to start it, with what a bot would have bought by then."""

from game.bots.fighter import play_tick
from game.bots.pilot import Pilot
from game.bots.policies import POLICIES
from game.bots.shopper import Shopper
from game.campaign.run import Run
from game.content.catalog import Content
from game.content.schema.campaign import Camp, Group, Wave
from game.match.wave import WaveMatch
from game.workers import SentContent

_MOST_VISITS = 12  # The bot visits only the last shops before the wave, so that a long run stays quick.


def _gold_from(content: Content, wave: Wave) -> int:
    enemies: list[Group | Camp] = [*wave.hunters, *wave.camps]
    kills = sum(content.enemies[each.kind].gold * each.count for each in enemies)
    return wave.reward + int(kills * wave.bounty)


def equipped_run(content: Content, wave_id: str, seed: int, players: int = 1) -> Run:
    """Gives each seat the gold and loot of the earlier waves, and one relic for every two of them."""
    run = Run.begin(content, seed, players)
    preference, _still_from, appraiser, rerolls = POLICIES["skilled"]
    assert preference
    shoppers = [Shopper(run, seat, appraiser(content, preference), rerolls) for seat in range(players)]
    before = run.wave_ids.index(wave_id)
    for shopper in shoppers:
        shopper.visit()
    for number in range(before):
        wave, run.state.waves_cleared = run.wave, number + 1
        for seat, shopper in enumerate(shoppers):
            run.state.seats[seat].gold += _gold_from(content, wave)
            if before - number <= _MOST_VISITS:
                run.state.seats[seat].rerolls = 0
                run.shop(seat).give_loot(len(wave.camps))
                run.shop(seat).restock()
                if number % 2:
                    run.shop(seat).offer_relics()
                shopper.visit()
    return run


def try_wave(task: tuple[SentContent, str, int]) -> tuple[bool, float]:
    """Returns whether the skilled bot wins the wave with that seed, and the damage that it takes."""
    sent, wave_id, seed = task
    run = equipped_run(sent.content, wave_id, seed)
    match = WaveMatch(run, 0)
    pilot = Pilot(match)
    while not match.fight.settled:
        play_tick(match, pilot)
    return run.state.outcome != "lost", run.state.figures.damage_taken
