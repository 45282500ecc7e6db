"""Says in a player's words what a card, a relic or a projectile does. The words come only from its keys."""

from collections.abc import Iterator

from game.content.catalog import Content, name_of
from game.content.schema.builds import Occasion, Relic
from game.content.schema.spell import ACTION, CIRCUIT, Meta, Spell
from game.gfx.text import figure
from game.i18n import N_, _, ngettext, shipped_text
from game.render.hud.cards import effect_words
from game.spells.idle import idle_in
from game.spells.shot import Shot
from game.ui.screens.wand.phrases import SEPARATOR

_USUAL_BRANCHES, _FULL_CIRCLE = 2, 300  # A fan of at least this many degrees goes all round.
# A projectile is compared with the default one. It is fast, slow, big or short-lived beyond these factors.
_FAST, _SLOW, _BIG, _SHORT = 1.35, 0.7, 1.8, 0.35
_SHARP_TURN, _WIDE_TURN = 80, 180  # Turn radii, in px.
_TRIGGERS = {
    "hit": N_("casts a spell on a hit"),
    "expire": N_("casts a spell at its end"),
    "timer": N_("casts a spell in flight"),
}
# The words for a key whose exact size matters little to a player, with the most telling key first.
_WAYS = {
    "beam": N_("hits at once"),
    "orbit": N_("circles you"),
    "turn_back": N_("flies back to you"),
    "blast": N_("explodes"),
    "homing_delay": N_("flies straight at first"),
    "lead": N_("aims ahead of runners"),
    "cone": N_("prefers what you aim at"),
    "weave": N_("swings from side to side"),
    "curve": N_("flies in a spiral"),
    "arc_bonus": N_("hits harder after turning"),
    "rehit": N_("can hit again"),
    "knockback": N_("pushes enemies back"),
}
# The words for a modifier that raises a key, and for one that lowers it.
_CHANGES = {
    "speed": (N_("flies faster"), N_("flies slower")),
    "radius": (N_("bigger"), N_("smaller")),
    "lifetime": (N_("flies for longer"), N_("ends sooner")),
    "wait": (N_("you cast less often"), N_("you cast more often")),
    "homing_range": (N_("sees farther"), ""),
    "bounce_range": (N_("bounces farther"), ""),
    "weave_period": (N_("swings more slowly"), ""),
}
_OCCASIONS: dict[Occasion, str] = {
    "cast": N_("when you cast"),
    "dash": N_("when you dash"),
    "hurt": N_("when you are hurt"),
    "no_mana": N_("when your mana runs out"),
    "hit": N_("when you hit"),
    "head_on": N_("on a head-on hit"),
    "kill": N_("when you kill"),
    "intercept": N_("on an interception"),
    "leash_break": N_("when an enemy turns for home"),
}


def card_traits(spell: Spell, content: Content) -> list[str]:
    """A short phrase for each thing that the card does, with the one that defines it first."""
    meta = spell.meta
    if spell.type != ACTION:
        together = [together_words(meta.branches or _USUAL_BRANCHES)] if spell.type == CIRCUIT else []
        return [*together, *_changes(meta, content, fans=spell.type != CIRCUIT)]
    damage = content.rules.projectile.damage if meta.damage is None else meta.damage
    damage *= 1 if meta.damage_mult is None else meta.damage_mult
    traits = [damage_phrase(damage, 1 + (meta.copies or 0)), *_behaviour(meta, content)]
    return [*traits, *_build(meta, content), *_gifts(meta.caster_effects, content)]


def shot_traits(shot: Shot, content: Content) -> list[str]:
    """Like `card_traits` for a finished projectile, without its damage and whatever does nothing on it."""
    return [*_behaviour(shot, content), *_build(shot, content)]


def card_description(spell: Spell, content: Content) -> str:
    return shipped_text(spell.description) or _sentence(card_traits(spell, content))


def relic_description(relic: Relic, content: Content) -> str:
    if relic.description:
        return shipped_text(relic.description)
    traits = [*_changes(relic.meta, content), *_gifts(relic.holds, content)]
    if relic.on:
        traits += [_(_OCCASIONS[relic.on]), *_gifts(relic.effects, content)]
        traits += (effect_words(content.effects, effect) for effect in relic.enemy_effects)
        traits += [name_of(content.abilities, relic.ability)] if relic.ability else []
        if relic.every > 1:
            traits.append(_("one time in {count}").format(count=relic.every))
    return _sentence(traits)


def damage_phrase(damage: float, copies: int) -> str:
    times = f"{copies} × " if copies > 1 else ""
    return _("{amount} damage").format(amount=times + figure(round(damage, 1)))


def together_words(count: int) -> str:
    return ngettext("casts {count} spell", "casts {count} spells at once", count).format(count=count)


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def _sentence(traits: list[str]) -> str:
    return capitalised(SEPARATOR.join(traits))


def _gifts(effects: tuple[str, ...], content: Content) -> Iterator[str]:
    return (_("gives you {effect}").format(effect=name_of(content.effects, id_)) for id_ in effects)


def _behaviour(keys: Meta | Shot, content: Content) -> Iterator[str]:
    """What a projectile does. These words are the same for an action and for a modifier."""
    idle = idle_in(keys) if isinstance(keys, Shot) else {}
    if keys.trigger and (isinstance(keys, Meta) or keys.payload):
        yield _(_TRIGGERS[keys.trigger])
    if keys.homing and "homing" not in idle:
        radius = (keys.turn_radius if isinstance(keys, Shot) else None) or _SHARP_TURN
        if radius < _SHARP_TURN:
            yield _("chases enemies tightly")
        else:
            yield _("chases enemies loosely") if radius > _WIDE_TURN else _("chases enemies")
    yield from (effect_words(content.effects, effect) for effect in keys.effects)
    ways = [_(words) for key, words in _WAYS.items() if getattr(keys, key) and key not in idle]
    yield from ways[:1]
    if count := keys.bounce:
        yield _("bounces once") if count == 1 else _("bounces {count} times").format(count=count)
    if count := keys.pierce:
        yield ngettext("pierces {count} enemy", "pierces {count} enemies", count).format(count=count)
    if (count := keys.ricochet) and "ricochet" not in idle:
        yield ngettext("rebounds off {count} wall", "rebounds off {count} walls", count).format(count=count)
    yield from ways[1:]
    if keys.acceleration and "acceleration" not in idle:
        yield _("speeds up") if keys.acceleration > 0 else _("slows to a stop")


def _build(keys: Meta | Shot, content: Content) -> Iterator[str]:
    """How a projectile differs from the default one in speed, size and range."""
    usual = content.rules.projectile
    speed, radius, lifetime = (
        getattr(usual, key) if getattr(keys, key) is None else getattr(keys, key)
        for key in ("speed", "radius", "lifetime")
    )
    if not keys.beam and not keys.orbit and not keys.acceleration:
        if not _SLOW * usual.speed <= speed <= _FAST * usual.speed:
            yield _("fast") if speed > usual.speed else _("slow")
        if speed * lifetime < _SHORT * usual.speed * usual.lifetime:
            yield _("short range")
    if radius > _BIG * usual.radius:
        yield _("big")


def _changes(meta: Meta, content: Content, fans: bool = True) -> Iterator[str]:
    """What a modifier does to the projectiles that it reaches."""
    if count := meta.copies:
        yield ngettext("+{count} bolt", "+{count} bolts", count).format(count=count)
    if fans and meta.spread and (meta.spread >= _FULL_CIRCLE or not meta.copies):
        yield _("fires all round you") if meta.spread >= _FULL_CIRCLE else _("spreads wider")
    yield from _behaviour(meta, content)
    yield from _gifts(meta.caster_effects, content)
    amounts = {key: getattr(meta, key) for key in _CHANGES}
    amounts["speed"] = (meta.speed_mult or 1) - 1 or meta.speed
    words = {key: _(_CHANGES[key][amount < 0]) for key, amount in amounts.items() if amount}
    if (meta.acceleration or 0) > 0 and (amounts["speed"] or 0) < 0:
        words["speed"] = _("starts slower")  # "Flies slower" would contradict "speeds up".
    changes = list(words.values())
    yield from changes[:1]
    if meta.damage:
        yield _("{amount} damage").format(amount=f"{'+' * (meta.damage > 0)}{figure(meta.damage)}")
    if meta.damage_mult not in (None, 1):
        yield _("{amount} damage").format(amount=f"{(meta.damage_mult or 0) - 1:+.0%}")
    yield from changes[1:]
