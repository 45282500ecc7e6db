"""The designer's tabs, and the starting values of a new entry in each."""

from collections.abc import Callable
from typing import Any, NamedTuple

from game.content.catalog import Content
from game.content.editing.document import RULES
from game.content.editing.folder import SCENES
from game.i18n import N_
from game.scenario.staging import SCENE_TICKS


class Tab(NamedTuple):
    """One tab. The Rules tab has a fixed set of sections, so it has no `new_entry`."""

    label: str
    new_title: str = ""
    new_id: str = ""
    new_entry: Callable[[Content], dict[str, Any]] | None = None


def _last_arena(content: Content) -> str:
    """Returns the last arena's id, which is the mod's own arena if the mod has one."""
    return next(reversed(list(content.arenas)), "")


_SPELL = {"type": 0, "meta": {"speed": 350, "damage": 10, "mana_cost": 5, "shop_cost": 15}}
_ENEMY = {"hp": 100, "speed": 60, "touch_damage": 10}
_ABILITY = {
    "kind": "volley",
    "windup": 0.6,
    "cooldown": 2.5,
    "range": 400,
    "damage": 8,
    "count": 3,
    "spread": 30,
}
_ARENA = {"width": 2000, "height": 1400}

TABS = {
    "spells": Tab(N_("Spells"), N_("New spell"), "my_spell", lambda content: _SPELL),
    "enemies": Tab(N_("Enemies"), N_("New enemy"), "my_enemy", lambda content: _ENEMY),
    "abilities": Tab(N_("Abilities"), N_("New ability"), "my_attack", lambda content: _ABILITY),
    "effects": Tab(N_("Effects"), N_("New effect"), "my_effect", lambda content: {"duration": 2}),
    "relics": Tab(N_("Relics"), N_("New relic"), "my_relic", lambda content: {"meta": {"damage": 2}}),
    "arenas": Tab(N_("Arenas"), N_("New arena"), "my_arena", lambda content: _ARENA),
    "looks": Tab(N_("Looks"), N_("New look"), "my_look", lambda content: {"lamp": "brazier"}),
    "waves": Tab(
        N_("Waves"),
        N_("New wave"),
        "my_wave",
        lambda content: {"order": 2, "arena": _last_arena(content), "reward": 20},
    ),
    SCENES: Tab(
        N_("Scenes"),
        N_("New scene"),
        "my_scene",
        lambda content: {"ticks": SCENE_TICKS, "arena": _last_arena(content)},
    ),
    "starts": Tab(N_("Starts"), N_("New start"), "my_start", lambda content: {"order": 10}),
    "difficulties": Tab(
        N_("Difficulties"), N_("New difficulty"), "my_difficulty", lambda content: {"order": 10}
    ),
    RULES: Tab(N_("Rules")),
}
