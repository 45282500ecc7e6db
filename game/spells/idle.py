"""Applies the rules of `content/idle_flight.py` to the projectiles of a wand."""

from game.content.catalog import Content
from game.content.idle_flight import Idle, idle_numbers
from game.content.schema.spell import Meta
from game.spells.evaluator import Wand
from game.spells.shot import FOLDED_FIELDS, Shot

_COSTS = ("mana_cost", "shop_cost")


def idle_in(shot: Shot) -> dict[str, Idle]:
    """Each key that would do nothing on this projectile."""
    return idle_numbers(_numbers_of(shot))


def homing_radius(shot: Shot) -> float | None:
    """The turn radius, or None if homing never steers this projectile."""
    return None if "homing" in idle_in(shot) else shot.turn_radius


def working_keys(meta: Meta) -> list[str]:
    """The keys by which a card means to change a cast. Its prices and a longer wait are left out."""
    names = (name for name in Meta.model_fields if name in meta.model_fields_set and name not in _COSTS)
    return [name for name in names if not _is_neutral(name, getattr(meta, name))]


def idle_modifiers(wand: Wand, content: Content) -> dict[int, Idle]:
    """The slots of the modifiers that reach projectiles and change none of them, each with the reason."""
    idle: dict[int, Idle] = {}
    working = set[int]()
    for _depth, node in wand.nodes():
        if node.shot and (slots := [slot for slot in node.modifiers if slot not in working]):
            cards = {wand.cards[slot] for slot in slots}
            reasons = {card: _why_idle(content.spells[card].meta, node.shot) for card in cards}
            for slot in slots:
                if reason := reasons[wand.cards[slot]]:
                    idle.setdefault(slot, reason)
                else:
                    working.add(slot)
    return {slot: reason for slot, reason in idle.items() if slot not in working}


def _why_idle(meta: Meta, shot: Shot) -> Idle | None:
    """A key must also be idle without this card, because the card may be what makes a time too long."""
    keys, numbers = working_keys(meta), _numbers_of(shot)
    idle = idle_numbers(numbers)
    if not keys or not all(key in idle for key in keys):
        return None
    without = numbers | {key: round(numbers[key] - getattr(meta, key), 9) for key in keys if key in numbers}
    still_idle = idle_numbers(without)
    return idle[keys[0]] if all(key in still_idle or not without.get(key) for key in keys) else None


def _is_neutral(name: str, value: object) -> bool:
    if name == "wait" and isinstance(value, int | float):
        return value >= 0
    return value in (None, (), 1 if name.endswith("_mult") else 0)


def _numbers_of(shot: Shot) -> dict[str, float]:
    return {name: getattr(shot, name) for name in FOLDED_FIELDS} | {"timer": shot.trigger == "timer"}
