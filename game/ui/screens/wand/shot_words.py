"""Puts a projectile's flight into words, for the cast tree and the debug shop."""

from game.content.catalog import Content
from game.content.idle_flight import Idle
from game.content.schema.keys import keys_of
from game.content.schema.spell import Meta
from game.gfx.text import figure
from game.i18n import N_, _
from game.spells.evaluator import Node, Wand
from game.spells.idle import homing_radius, idle_in, working_keys
from game.spells.shot import Shot

_FLIGHTS = {
    "beam": N_("{amount} px beam"),
    "orbit": N_("orbits at {amount} px"),
    "turn_back": N_("turns back after {amount} s"),
    "ricochet": N_("ricochet {amount}"),
    "weave": N_("weaves {amount} px"),
    "homing_delay": N_("locks on after {amount} s"),
    "rehit": N_("hits again after {amount} s"),
}
_MAIN_KEYS = ("homing", "curve", "ricochet", "turn_back", "rehit")


def flight_facts(shot: Shot) -> list[str]:
    """A phrase for each way of flying that acts on the projectile."""
    idle = idle_in(shot)
    facts = [
        _(words).format(amount=figure(round(amount, 2)))
        for key, words in _FLIGHTS.items()
        if (amount := getattr(shot, key)) and key not in idle
    ]
    if (radius := homing_radius(shot)) is not None:
        facts.insert(0, _("turn radius {radius} px").format(radius=f"{radius:,.0f}"))
    return facts


def wasted_keys(node: Node, wand: Wand, content: Content) -> dict[str, Idle]:
    """Maps the label of each key that is wasted on this action to the reason.

    Those are its main ways of flying, and the keys of any modifier that does nothing else to it.
    """
    if node.shot is None:
        return {}
    idle = idle_in(node.shot)
    wasted = [key for key in _MAIN_KEYS if getattr(node.shot, key) and key in idle]
    for card in dict.fromkeys(wand.cards[slot] for slot in node.modifiers):
        keys = working_keys(content.spells[card].meta)
        if all(key in idle for key in keys):
            wasted += keys[:1]
    infos = {key: keys_of(Meta)[key.removesuffix("_mult")] for key in wasted}
    return {info.translate(info.label): idle[key] for key, info in infos.items()}


def turning_words(shot: Shot | None) -> tuple[str, str]:
    """The name and the value of the radius on which the projectile turns."""
    if shot and shot.orbit:
        return _("Orbit radius"), _("{length} px").format(length=f"{shot.orbit:,.0f}")
    if shot and (radius := homing_radius(shot)) is not None:
        return _("Turn radius"), _("{length} px").format(length=f"{radius:,.0f}")
    return _("Turn radius"), _("never locks on") if shot and shot.homing else _("no homing")
