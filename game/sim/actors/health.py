"""How an enemy loses and regains health, whatever the cause."""

from game.kernel import inlined
from game.sim.core.columns import INVULNERABLE, RETURNING, Enemies
from game.sim.core.event_log import BURY, Log, emit, request
from game.sim.core.events import HEAL, KILL


@inlined
def damage_taken(enemies: Enemies, i: int, amount: float) -> float:
    return 0.0 if enemies.tags[i] & INVULNERABLE else amount * enemies.damage_taken[i]


@inlined
def wound(enemies: Enemies, i: int, damage: float, player: int, head_on: bool, log: Log) -> None:
    """Hurts a living enemy. The blow that kills it is the only one to report that, so it pays out once."""
    enemies.hp[i] -= damage
    if player >= 0 and not enemies.tags[i] & RETURNING:
        enemies.threat[player, i] += damage
    if enemies.hp[i] <= 0:
        enemies.hp[i] = 0.0
        log.tally[0]["alive"] -= 1
        event = emit(log, KILL, enemies.x[i], enemies.y[i])
        event["enemy"], event["flag"], event["detail"] = enemies.id[i], head_on, enemies.kind[i]
        request(log, BURY, i, player, int(head_on))


@inlined
def heal(enemies: Enemies, i: int, amount: float, log: Log) -> None:
    missing = enemies.max_hp[i] - enemies.hp[i]
    if min(amount, missing) > 0:
        enemies.hp[i] = enemies.max_hp[i] if amount >= missing else enemies.hp[i] + amount
        event = emit(log, HEAL, enemies.x[i], enemies.y[i])
        event["enemy"], event["amount"] = enemies.id[i], min(amount, missing)
