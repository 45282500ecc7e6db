"""What a client's rewind and a room's hash cost, against plain steps of the same ticks."""

from dataclasses import dataclass
from statistics import median
from time import perf_counter
from typing import Any

from game.bench.late_party import late_party
from game.campaign.fight import Fight
from game.campaign.run import Run
from game.content.catalog import Content
from game.errors import BadInputError
from game.net.client.prediction import Prediction
from game.net.protocol.inputs import commands_of
from game.sim.core.maths import TICK_RATE
from game.sim.world import World

DEPTH = 10  # The number of ticks that each rollback simulates again.
_CROWDED_FROM = 12 * TICK_RATE


@dataclass(frozen=True)
class RollbackCost:
    """Each time is a median."""

    rewinds: int
    enemies: int
    bullets: int
    steps_ms: float
    rollback_ms: float
    hash_ms: float
    rollback_ratio: float
    hash_ratio: float

    def text(self) -> str:
        return (
            f"{self.rewinds} rewinds among {self.enemies} enemies and {self.bullets} bullets\n"
            f"{DEPTH} plain steps {self.steps_ms:.3f} ms; their rollback {self.rollback_ms:.3f} ms, "
            f"{self.rollback_ratio:.2f} times as long\n"
            f"a hash {self.hash_ms:.4f} ms, {self.hash_ratio:.2f} of a step"
        )

    def to_data(self) -> dict[str, Any]:
        return {"scene": "rollback", **vars(self)}


def time_rollback(content: Content, ticks: int) -> RollbackCost:
    """Times a rollback on every tick. Each prediction is wrong, because the aims shake."""
    state, rows = late_party(content, (_CROWDED_FROM + ticks + DEPTH) / TICK_RATE)
    if len(rows) <= 2 * DEPTH:
        raise BadInputError("this data's late wave is over too soon to be timed")
    saved = Fight(Run(content, state)).world.save()
    confirmed, ahead, plain = (World.restore(content, saved) for _ in range(3))
    prediction, samples = Prediction(confirmed, ahead, 0), list[tuple[float, ...]]()
    for row in rows[:DEPTH]:
        prediction.advance(row[0])
    for row, coming in zip(rows, rows[DEPTH:], strict=False):
        prediction.advance(coming[0])
        prediction.confirm(row)
        if confirmed.tick < min(_CROWDED_FROM, len(rows) // 2):
            continue
        plain.become(confirmed)
        guesses = [
            commands_of((own, *(k.held() for k in row[1:])), plain) for own in prediction.unconfirmed()
        ]
        began = perf_counter()
        for commands in guesses:
            plain.step(commands)
        stepped = perf_counter()
        prediction.rewind()
        rewound = perf_counter()
        ahead.checksum()
        times = (stepped - began, rewound - stepped, perf_counter() - rewound)
        samples.append((*(1000 * each for each in times), ahead.enemies.pool.count, ahead.bullets.pool.count))
    steps, rollback, hash_, enemies, bullets = map(median, zip(*samples, strict=True))
    figures = (steps, rollback, hash_, rollback / steps, hash_ * DEPTH / steps)
    return RollbackCost(len(samples), round(enemies), round(bullets), *(round(each, 4) for each in figures))
