"""Entries are drawn from the schema itself, so a new key is covered as soon as it exists."""

import json

import numpy as np
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from game.content.schema.builds import Relic
from game.content.schema.combat import Ability, Effect, Enemy
from game.content.schema.keys import Entry, keys_of
from game.content.schema.spell import Spell
from game.errors import BadInputError
from game.render.raster.pixels import new_surface
from game.render.renderer import Renderer
from game.sim.io import commands as c
from game.sim.world import World
from game.spells.evaluator import usable_part
from game.ui.screens.designer.previews.entries import EffectPreview, EnemyPreview
from game.ui.screens.designer.previews.spells import SpellPreview
from game.view import LAYERS, Camera, View
from tests.scenes import content_with

IDS = ("a", "b", "c")
WORDS = st.sampled_from(("State.Stunned", "State.Invulnerable", "State.Returning", "hostile", "火", "<b>\0"))


def value_of(info):
    if issubclass(info.kind, Entry):
        return entry_of(info.kind)
    if info.name == "colour":
        return st.just("#12FE34")
    if info.kind in (int, float):
        low = 0 if info.name in ("speed", "damage", "radius", "lifetime") and info.low < 0 else info.low
        usual = [v for v in (0.02, 1, 3, 40, 300) if low <= v <= info.high and (info.kind is float or v >= 1)]
        return st.sampled_from([low, info.high, *usual])
    one = (
        st.booleans()
        if info.kind is bool
        else st.sampled_from(info.choices or IDS)
        if info.choices or info.refers
        else WORDS
    )
    return st.lists(one, max_size=2) if info.many else one


def entry_of(model):
    infos = keys_of(model).values()
    required, optional = (
        {i.name: value_of(i) for i in infos if i.required == needed} for needed in (True, False)
    )
    return st.fixed_dictionaries(required, optional=optional)


def table_of(model):
    return st.fixed_dictionaries(dict.fromkeys(IDS, entry_of(model)))


def roomy(enemies):
    return {
        id_: enemy | {"arrive_radius": 0} if enemy.get("leash") else enemy for id_, enemy in enemies.items()
    }


@settings(max_examples=settings.default.max_examples // 2)  # Each example runs and draws a whole fight.
@given(
    table_of(Spell),
    table_of(Enemy).map(roomy),
    table_of(Effect),
    table_of(Ability),
    table_of(Relic),
    st.lists(st.sampled_from(IDS), max_size=6),
)
def test_whatever_check_accepts_the_game_runs_and_draws(spells, enemies, effects, abilities, relics, cards):
    try:
        content = content_with(
            spells=spells, enemies=enemies, effects=effects, abilities=abilities, relics=relics
        )
    except BadInputError:
        reject()
    wand = usable_part([*cards, "spark_bolt"], content, IDS).cards
    spawns = [c.Spawn(id_, (420 + 60 * n, 300 + 50 * row)) for n, id_ in enumerate(IDS) for row in range(2)]
    world = World(
        content,
        (900, 700),
        [(200, 400, 300, 20)],
        setup=[c.AddPlayer((300, 300), wand, True, True, relics=IDS), *spawns],
    )
    renderer, surface = Renderer(world.snapshot()), new_surface((320, 180))
    for tick in range(90):
        world.step(
            [c.Cast(0, (500, 310)), c.ApplyEffect(tick % 7, IDS[tick % 3], 0), c.Move(0, (-1, tick % 3 - 1))]
        )
        renderer.feed(snapshot := world.snapshot())
        if tick % 15 == 0:
            renderer.draw(surface, View(Camera(400, 300), layers=frozenset(LAYERS)), 0.5)
            json.dumps(snapshot.to_dict(), allow_nan=False)
    assert np.isfinite([snapshot.enemies[name] for name in ("x", "y", "hp")]).all()
    assert World.restore(content, world.save()).hash() == world.hash()
    for preview in (SpellPreview(content, "a"), EnemyPreview(content, "a", 60), EffectPreview(content, "a")):
        for _ in zip(preview.measure(), range(40), strict=False):
            pass
