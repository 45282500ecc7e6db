"""One wave of a run: it builds the world, and applies the result to the party."""

from game.campaign.run import Run
from game.content.schema.campaign import Arena
from game.sim.core.events import BATTLE, DAMAGE, HIT, HURT, bits_of
from game.sim.core.maths import cos_sin_degrees
from game.sim.io import commands as c
from game.sim.io.ledger import Ledger, Source
from game.sim.io.snapshot import Phase
from game.sim.space.queries import nearest_free_point
from game.sim.space.terrain import make_terrain
from game.sim.world import World

_COUNTED = bits_of(HIT, DAMAGE, HURT, BATTLE)
_PARTY_RING = 3.5  # In player radii from the arena's centre.


def _starting_places(arena: Arena, players: int, radius: float) -> list[c.Point]:
    """A lone player starts at the centre, and a party on a ring round it."""
    x, y = arena.width / 2, arena.height / 2
    if players == 1:
        return [(x, y)]
    terrain, ring = make_terrain(arena.width, arena.height, arena.walls), _PARTY_RING * radius
    directions = (cos_sin_degrees(180 + 360 * seat / players) for seat in range(players))
    return [nearest_free_point(terrain, x + dx * ring, y + dy * ring, radius) for dx, dy in directions]


def start_ledger(world: World) -> Ledger:
    """Gives a world a ledger that knows which card fires each shot. No wand changes during a wave."""
    world.ledger = ledger = Ledger()
    world.bullets.launches = ledger.launches
    for seat, caster in enumerate(world.players.casters):
        for _depth, node in caster.wand.nodes():
            if node.shot:
                ledger.name_shot(seat, node.shot, Source("spells", caster.wand.cards[node.slot]))
    return ledger


class Fight:
    """The run gains nothing until the fight is settled, so leaving midway returns to the previous shop."""

    def __init__(self, run: Run) -> None:
        self._run = run
        arena = run.content.arenas[run.wave.arena]
        places = _starting_places(arena, len(run.state.seats), run.content.rules.player.radius)
        setup: list[c.Command] = [run.player(seat, at) for seat, at in enumerate(places)]
        setup.append(run.battle)
        run.enter_wave()
        size, look = (arena.width, arena.height), run.wave.look or arena.look
        self.world = World(run.content, size, arena.walls, run.wave_seed, setup, look=look)
        self._ledger = start_ledger(self.world)
        self.settled = False

    @property
    def finished(self) -> bool:
        return self.world.battle.phase == Phase.FINISHED

    def after_tick(self) -> None:
        """Counts the tick's damage, and settles the run once, when the battle is decided."""
        if self.settled or not self.world.log.has_any(_COUNTED):
            return
        self._ledger.add_events(self.world.log)
        if self.world.battle.is_over:
            self.settled = True
            self._settle()

    def _settle(self) -> None:
        """Applies the result. Every seat gets all the gold earned, and draws its own loot and relics."""
        run, score = self._run, self.world.battle.score
        state, figures = run.state, run.state.figures
        figures.ticks += self.world.tick
        figures.kills += score.kills
        figures.interceptions += score.interceptions
        figures.camps_looted += score.camps_looted
        figures.gold_earned += score.paid
        dealt, taken = self._ledger.totals()
        figures.damage_dealt += dealt
        figures.damage_taken += taken
        state.in_a_wave, players = False, self.world.players
        for number, seat in enumerate(state.seats):
            seat.gold += score.paid
            for source, dealt in self._ledger.dealt_by(number).items():
                seat.add_damage(source, dealt)
            seat.killed_by = None if players.living(number) is not None else players.casters[number].hurt_by
        state.waves_cleared += score.won
        if not score.won or state.waves_cleared >= run.last_wave:
            state.outcome = "won" if score.won or state.won_after else "lost"
        else:
            loot_is_enough = run.content.rules.shop.relic_for_any_camp and score.camps_looted > 0
            run.open_shops(score.camps_looted, offers_relics=score.interceptions > 0 or loot_is_enough)
