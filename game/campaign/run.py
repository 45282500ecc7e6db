"""A run: shop, battle, shop, until the last wave or a defeat."""

from game.campaign.shop import RefusedError, Shop, ShopCommand
from game.campaign.state import RunState
from game.content.catalog import Content
from game.content.schema.campaign import Wave
from game.sim import commands as c
from game.sim.battle.battle import Phase
from game.sim.core.events import DAMAGE, HIT, HURT
from game.sim.core.maths import Generator
from game.sim.world import World
from game.spells.evaluator import Wand, usable_part


class Run:
    def __init__(self, content: Content, state: RunState) -> None:
        if not content.waves:
            raise RefusedError("waves.json has no waves")
        self.content, self.state = content, state
        self.wave_ids = sorted(content.waves, key=lambda id_: content.waves[id_].order)
        self._shelve_unknown_cards()

    @staticmethod
    def begin(content: Content, seed: int) -> "Run":
        wand, gold = list(content.rules.wand.cards), content.rules.shop.gold
        run = Run(content, RunState(seed=seed, random=Generator(seed).bits(), gold=gold, wand=wand))
        run.shop.restock()
        return run

    @property
    def shop(self) -> Shop:
        return Shop(self.content, self.state)

    @property
    def wave_number(self) -> int:
        """The wave being fought or prepared for, counted from 1."""
        return min(self.state.waves_cleared + 1, len(self.wave_ids))

    @property
    def wave(self) -> Wave:
        return self.content.waves[self.wave_ids[self.wave_number - 1]]

    @property
    def wand(self) -> Wand:
        return usable_part(self.state.wand, self.content)

    def player(self, at: c.Point) -> c.AddPlayer:
        rules, bought = self.content.rules.shop, self.state.upgrades
        extras = (rules.mana_gain * bought.get("mana", 0), rules.regen_gain * bought.get("regen", 0))
        return c.AddPlayer(at, tuple(self.state.wand), False, False, *extras)

    def apply(self, command: ShopCommand) -> None:
        """Raises `BadInputError` with the reason if it cannot be done."""
        draft = self.state.model_copy(deep=True)
        Shop(self.content, draft).apply(command)
        self.state = draft

    def fight(self) -> "Fight":
        return Fight(self)

    def _shelve_unknown_cards(self) -> None:
        """A card that left the data is kept, and comes back to the bag if it returns."""
        state, known = self.state, self.content.spells
        kept = list(self.wand.cards)
        refused = [card for card in state.wand if card in known][len(kept) :]
        unknown = [card for card in (*state.wand, *state.bag, *state.shelved) if card not in known]
        state.bag = [card for card in (*state.bag, *state.shelved, *refused) if card in known]
        state.wand, state.shelved = kept, unknown
        state.offers = [card if card in known else "" for card in state.offers]
        state.loot = [card for card in state.loot if card in known]


class Fight:
    """One wave. The run does not change until it is settled, so leaving midway returns to the shop before."""

    def __init__(self, run: Run) -> None:
        self._run = run
        arena = run.content.arenas[run.wave.arena]
        setup: list[c.Command] = [
            run.player((arena.width / 2, arena.height / 2)),
            c.BeginBattle(run.wave_ids[run.wave_number - 1]),
        ]
        seed = Generator(run.state.seed).bits() + run.wave_number
        self.world = World(run.content, (arena.width, arena.height), arena.walls, seed, setup)
        self._dealt = self._taken = 0.0
        self._settled = False

    @property
    def finished(self) -> bool:
        return self.world.battle.phase == Phase.FINISHED

    def after_tick(self) -> bool:
        """True on the one tick that settles the run."""
        for event in self.world.events.tolist():
            if event[0] in (HIT, DAMAGE):
                self._dealt += event[-1]
            elif event[0] == HURT:
                self._taken += event[-1]
        if self._settled or not self.world.battle.is_over:
            return False
        self._settled = True
        self._settle()
        return True

    def _settle(self) -> None:
        run, score = self._run, self.world.battle.score
        state, figures = run.state, run.state.figures
        figures.ticks += self.world.tick
        figures.kills += score.kills
        figures.interceptions += score.interceptions
        figures.camps_looted += score.camps_looted
        figures.gold_earned += score.paid
        figures.damage_dealt += self._dealt
        figures.damage_taken += self._taken
        state.gold += score.paid
        state.waves_cleared += score.won
        if not score.won or state.waves_cleared >= len(run.wave_ids):
            state.outcome = "won" if score.won else "lost"
            return
        state.rerolls = 0
        run.shop.give_loot(score.camps_looted)
        run.shop.restock()
