"""Health, mana, the wand and the minimap."""

from collections.abc import Mapping

import numpy as np
import pygame

from game.content.schema.spell import Spell
from game.recording.view import Camera
from game.render import palette, seats, shapes
from game.render.cards import draw_card
from game.render.painter import Painter
from game.render.text import figure, write
from game.sim.core.pool import Record
from game.sim.snapshot import Snapshot, camps
from game.spells.evaluator import Wand

_CARDS_SHOWN = 12
_DASH_TICKS = 60
_CHARTED_ENEMIES = 400
_BADGE_RADIUS = 7


def draw_vitals(surface: pygame.Surface, player: Record) -> None:
    panel = pygame.Rect(16, surface.height - 92, 268, 76)
    shapes.plate(surface, panel, opacity=0.92)
    rows = (
        ("Health", np.ceil(player["hp"]), player["max_hp"], palette.HEALTH),
        ("Mana", np.floor(player["mana"]), player["max_mana"], palette.MANA),
    )
    for number, (name, value, most, colour) in enumerate(rows):
        bar = pygame.Rect(panel.left + 66, panel.top + 10 + 22 * number, 150, 16)
        write(surface, name, (panel.left + 12, bar.centery), 14, palette.DIM)
        shapes.meter(surface, bar, value / max(most, 1e-9), colour)
        write(
            surface,
            figure(value),
            (panel.right - 12, bar.centery),
            15,
            anchor="midright",
            bold=True,
            width=40,
        )
    bar = pygame.Rect(panel.left + 66, panel.top + 56, 150, 9)
    write(surface, "Dash", (panel.left + 12, bar.centery), 14, palette.DIM)
    shapes.meter(
        surface,
        bar,
        1 - player["dash_wait"] / _DASH_TICKS,
        palette.FAINT if player["dash_wait"] else palette.TEXT,
    )


def draw_wand(surface: pygame.Surface, wand: Wand, spells: Mapping[str, Spell], complaint: str) -> None:
    shown, idle = wand.cards[:_CARDS_SHOWN], wand.idle
    panel = pygame.Rect(292, surface.height - 92, max(42 * len(shown) + 20, 190), 76)
    shapes.plate(surface, panel, opacity=0.92)
    for slot, card in enumerate(shown):
        draw_card(
            Painter(surface, 1),
            pygame.Rect(panel.left + 12 + 42 * slot, panel.top + 9, 38, 38),
            spells[card],
            faded=slot in idle,
        )
    more = f"  ·  {len(wand.cards) - len(shown)} more cards" if len(wand.cards) > len(shown) else ""
    write(
        surface,
        f"Wand  ·  {figure(wand.mana_cost)} mana a cast{more}",
        (panel.left + 12, panel.bottom - 16),
        13,
        palette.DIM,
    )
    if complaint:
        write(surface, complaint, (20, panel.top - 14), 16, palette.WARNING, bold=True, outline=True)


def draw_minimap(surface: pygame.Surface, snapshot: Snapshot, camera: Camera, seat: int = 0) -> None:
    stage = snapshot.stage
    scale = min(192 / stage.width, 128 / stage.height)
    chart = pygame.Surface((round(stage.width * scale), round(stage.height * scale)), pygame.SRCALPHA)
    chart.fill((*palette.VOID, 215))
    for x, y, width, height in stage.walls:
        pygame.draw.rect(
            chart, palette.WALL_TOP, (x * scale, y * scale, max(width * scale, 1), max(height * scale, 1))
        )
    for x, y, leash in camps(snapshot):
        pygame.draw.aacircle(chart, palette.LEASH, (x * scale, y * scale), min(leash * scale, 400), 1)
    for x, y, kind, leash in snapshot.enemies[["x", "y", "kind", "leash"]][:_CHARTED_ENEMIES].tolist():
        size = 6 if leash else 3
        colour = palette.DIM if stage.looks[kind].sprite == "dummy" else palette.DANGER
        pygame.draw.rect(chart, colour, (x * scale - size / 2, y * scale - size / 2, size, size))
    seen = pygame.FRect(0, 0, camera.span * scale, camera.span * scale * surface.height / surface.width)
    seen.center = (camera.x * scale, camera.y * scale)
    pygame.draw.rect(chart, palette.FAINT, seen, 1)
    _chart_players(chart, seats.present(snapshot, seat), scale, seat)
    rect = surface.blit(chart, chart.get_rect(bottomright=(surface.width - 18, surface.height - 18)))
    pygame.draw.rect(surface, palette.EDGE, rect.inflate(4, 4), 2, border_radius=4)


def _chart_players(chart: pygame.Surface, players: list[Record], scale: float, seat: int) -> None:
    for player in players:
        at = (player["x"] * scale, player["y"] * scale)
        if len(players) == 1:
            pygame.draw.aacircle(chart, palette.WHITE, at, 3.5)
        else:
            badge = seats.badge(int(player["id"]), bool(player["id"] == seat), _BADGE_RADIUS)
            # Kept whole at the arena's edge, so that its number can be read.
            chart.blit(badge, badge.get_rect(center=at).clamp(chart.get_rect()))
