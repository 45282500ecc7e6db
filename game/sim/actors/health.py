"""How an enemy loses and regains health, whatever the cause."""

from game.jit.decorators import inlined
from game.sim.core.columns import INVULNERABLE, RETURNING, SHOVED, Enemies
from game.sim.core.event_log import BURY, RALLY, Log, emit, request
from game.sim.core.events import HEAL, KILL, SHRUG
from game.sim.core.pool import Record

_FEW_REQUESTS = 16  # More are left to Python, which needs no loop over every pair of a request and an enemy.


@inlined
def damage_taken(enemies: Enemies, i: int, kind: Record, amount: float, head_on: bool) -> float:
    if enemies.tags[i] & RETURNING:
        amount *= kind["head_on"] if head_on else kind["from_behind"]
    return 0.0 if enemies.tags[i] & INVULNERABLE else amount * enemies.damage_taken[i]


@inlined
def _add_threat(enemies: Enemies, i: int, damage: float, player: int, log: Log) -> None:
    if player < 0 or damage <= 0:
        return
    if not enemies.tags[i] & RETURNING:
        enemies.threat[player, i] += damage
    if enemies.leash[i] > 0 or enemies.camp[i] >= 0:
        request(log, RALLY, i, player, 0)


@inlined
def is_calm(enemies: Enemies, i: int, player: int) -> bool:
    """Whether a hit on a camp-mate could make this enemy target the player."""
    return bool(enemies.leash[i] > 0 and enemies.threat[player, i] == 0 and not enemies.tags[i] & RETURNING)


@inlined
def only_rallies_nobody(enemies: Enemies, log: Log) -> bool:
    """Whether the requests can be dropped, because each is a RALLY with no calm camp-mate or escort."""
    tally = log.tally[0]
    if tally["requests"] > _FEW_REQUESTS:
        return False
    for asked in log.requests[: tally["requests"]]:
        if asked["type"] != RALLY:
            return False
        hurt = asked["slot"]
        for i in range(tally["enemies"]):
            # Comparing only x is enough: a false match just leaves the request to Python.
            is_mate = enemies.home_x[i] == enemies.home_x[hurt] or enemies.follows[i] == enemies.id[hurt]
            if is_mate and is_calm(enemies, i, asked["player"]):
                return False
    return True


@inlined
def ignore_hit(enemies: Enemies, i: int, damage: float, player: int, log: Log) -> None:
    """Reports a hit that does no damage. The enemy still gains threat toward the player."""
    event = emit(log, SHRUG, enemies.x[i], enemies.y[i])
    event["enemy"], event["player"] = enemies.id[i], player
    _add_threat(enemies, i, damage, player, log)


@inlined
def wound(enemies: Enemies, i: int, damage: float, player: int, head_on: bool, log: Log) -> None:
    """Damages a living enemy. Only the killing hit reports a kill, so the reward is paid once."""
    enemies.hp[i] -= damage
    _add_threat(enemies, i, damage, player, log)
    if enemies.hp[i] <= 0:
        enemies.hp[i] = 0.0
        log.tally[0]["alive"] -= 1
        intercepted = head_on and not enemies.tags[i] & SHOVED
        event = emit(log, KILL, enemies.x[i], enemies.y[i])
        event["enemy"], event["flag"], event["detail"] = enemies.id[i], intercepted, enemies.kind[i]
        request(log, BURY, i, player, int(intercepted))


@inlined
def heal(enemies: Enemies, i: int, amount: float, log: Log) -> None:
    missing = enemies.max_hp[i] - enemies.hp[i]
    if min(amount, missing) > 0:
        enemies.hp[i] = enemies.max_hp[i] if amount >= missing else enemies.hp[i] + amount
        event = emit(log, HEAL, enemies.x[i], enemies.y[i])
        event["enemy"], event["amount"] = enemies.id[i], min(amount, missing)
