"""A seeded scene in which wands, enemies' volleys and launched bolts mix every key of flight at random.

A thin wall cuts the arena in two. All casters are on its left, where they walk, dash, fall, leave and come
back. One player and some dummies stand against its right side, where nothing may ever reach them.
"""

import random

import numpy as np

from game.content.catalog import Content
from game.sim.core.maths import cos_sin
from game.sim.io import commands as c
from game.sim.world import World
from game.spells.shot import Shot

SIZE, DIVIDE = (700, 400), 480
CASTERS = 3  # The player after them is the one behind the wall.
SHELTERED = 5  # The first enemies are those behind the wall.
USUAL = {
    "ricochet": (1, 4, 30),
    "turn_back": (0.05, 0.3),
    "orbit": (30, 150),
    "rehit": (0.02, 0.15),
    "weave": (15, 120),
    "weave_period": (0.2, 1),
    "homing_delay": (0.05, 0.3),
    "beam": (60, 300),
    "homing": (3, 20),
    "homing_range": (100, 2000),
    "cone": (40,),
    "lead": (1,),
    "curve": (-3, 5),
    "acceleration": (-400, 900),
    "bounce": (1, 5),
    "bounce_range": (100, 2000),
    "pierce": (1, 50),
    "arc_bonus": (1,),
    "knockback": (40,),
    "blast": (60, 300),
    "speed": (350, 900, 4000),
    "radius": (2, 50),
    "lifetime": (0.2, 1),
}
# The ends of each key's range in the data.
EXTREME = {
    "ricochet": (100_000,),
    "turn_back": (1e-9, 3600),
    "orbit": (1e-300, 0.5, 2000),
    "rehit": (1e-9, 3600),
    "weave": (1e-300, 1000),
    "weave_period": (0, 1e-9, 60),
    "homing_delay": (1e-9, 3600),
    "beam": (1e-9, 5000),
    "homing": (1e-9, 1e12),
    "curve": (-1000, 188.5),
    "acceleration": (-1e6, 1e6),
    "bounce": (100_000,),
    "pierce": (100_000,),
    "blast": (2000,),
    "speed": (0, 1e-9, 30_000, 1e7),
    "radius": (0, 2000),
    "lifetime": (0,),
}


class MixedFlights:
    """`extremes` is the share of the keys that take a value from the end of their range."""

    def __init__(self, content, seed, extremes=0.0):
        self._dice, self._extremes = random.Random(seed), extremes
        dice, self.content = self._dice, self._with_random_cards(content)
        thickness, seam = dice.choice((1, 10)), dice.choice((100, 237.3))
        walls = [(DIVIDE, 0, thickness, seam), (DIVIDE, seam, thickness, SIZE[1] - seam)]
        for _ in range(dice.randrange(4)):
            walls.append(
                (dice.randrange(60, 300), dice.randrange(300), *dice.choice(((120, 4), (4, 120), (60, 60))))
            )
        behind = DIVIDE + thickness + 16
        setup = [c.AddPlayer(self._point(), self._wand(), extra_health=400) for _ in range(CASTERS)]
        setup += [
            c.AddPlayer((behind, 200)),
            *(c.Spawn("dummy", (behind, 20 + 90 * n)) for n in range(SHELTERED)),
        ]
        self.world = World(self.content, SIZE, walls, seed, [*setup, *(self._spawn() for _ in range(7))])

    def next_commands(self):
        dice, enemies = self._dice, self.world.enemies.pool.next_id
        player, enemy = dice.randrange(CASTERS), dice.randrange(SHELTERED, enemies)
        commands = [c.Move(player, self._way()), c.Cast(player, self._point())]
        match dice.randrange(24):
            case 0:
                commands.append(c.Leave(player))
            case 1 | 2 | 3:
                commands.append(c.Rejoin(player))
            case 4:
                commands.append(c.Dash(player, self._way()))
            case 5:
                commands += [c.Kill(enemy), self._spawn()]
            case 6:
                commands.append(c.SetWand(player, self._wand()))
            case 7:
                deadly = Shot(speed=0, damage=1e4, radius=60, lifetime=0, hostile=True)
                commands.append(c.Launch(deadly, self._rays(1)))
            case 8 | 9 | 10 | 11:
                shot = self._shot(depth=2, hostile=dice.random() < 0.4)
                commands.append(c.Launch(shot, self._rays(2), enemy if shot.hostile else player))
        return commands

    def _keys(self):
        dice, share = self._dice, self._dice.choice((0.15, 0.3, 0.6))
        tables = {
            key: EXTREME if key in EXTREME and dice.random() < self._extremes else USUAL for key in USUAL
        }
        return {key: dice.choice(table[key]) for key, table in tables.items() if dice.random() < share}

    def _trigger(self):
        trigger = self._dice.choice(("hit", "expire", "timer"))
        return {"trigger": trigger} | ({"trigger_time": 0.1} if trigger == "timer" else {})

    def _with_random_cards(self, content):
        dice, data = self._dice, content.to_data()
        for n in range(4):
            fan = {"copies": dice.randrange(3), "spread": dice.choice((0, 50, 360))}
            carrier = self._keys() | self._trigger() | {"payload_lands": dice.choice(("all", "one"))}
            data["spells"][f"modifier{n}"] = {"type": 1, "meta": self._keys()}
            data["spells"][f"carrier{n}"] = {"type": 0, "meta": {"lifetime": 0.7} | carrier}
            data["spells"][f"action{n}"] = {"type": 0, "meta": {"lifetime": 0.7} | self._keys() | fan}
            volley = {"kind": "volley", "cooldown": 0.4, "range": 900, "damage": 1, "lifetime": 0.7}
            data["abilities"][f"volley{n}"] = volley | {"count": 2, "spread": 40, "meta": self._keys()}
            data["enemies"][f"shooter{n}"] = {"hp": 150, "keep_distance": 90, "abilities": [f"volley{n}"]}
            data["enemies"][f"shooter{n}"] |= {"shield": 120} if n == 0 else {"on_death": [f"volley{n}"]}
        data["rules"]["party"] = {"revive_time": 0.1, "revive_reach": 300}
        data["rules"]["player"]["when_hurt"] = []
        return Content.from_data(data)

    def _wand(self):
        kinds = ["modifier", "carrier", "modifier", "carrier"]
        return tuple(
            f"{kind}{self._dice.randrange(4)}"
            for kind in [*self._dice.sample(kinds, self._dice.randrange(4)), "action"]
        )

    def _shot(self, depth, hostile):
        """A command can launch what no data makes, such as an enemy's bullet with a payload."""
        dice, keys = self._dice, {"speed": 350, "damage": 3, "radius": 6, "lifetime": 0.7}
        keys |= {"homing_range": 400, "bounce_range": 250, "hostile": hostile} | self._keys()
        if depth and dice.random() < 0.6:
            payload = tuple((angle, self._shot(depth - 1, hostile)) for angle in (-20, 30))
            keys |= self._trigger() | {"payload": payload, "lands_one": dice.random() < 0.5}
        return Shot(**keys)

    def _spawn(self):
        return c.Spawn(f"shooter{self._dice.randrange(4)}", self._point())

    def _point(self):
        dice = self._dice
        return dice.choice((dice.uniform(20, DIVIDE - 20), DIVIDE - 20)), dice.uniform(20, SIZE[1] - 20)

    def _way(self):
        return self._dice.choice(((1.0, 0.0), (0.0, -1.0), cos_sin(self._dice.uniform(0, 7))))

    def _rays(self, count):
        return np.array([(*self._point(), *self._way()) for _ in range(count)])
