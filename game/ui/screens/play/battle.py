"""The screen for one wave of a run."""

import pygame
from pygame import Rect

from game.campaign.run import Briefing
from game.gfx import palette
from game.gfx.layout import cut_left, pad
from game.i18n import _, ngettext, pgettext, shipped_text
from game.match.match import Match
from game.render.effects.words import Rank, Word, ribbon
from game.render.hud import bars
from game.render.hud.gauges import Trail
from game.sim.io.bosses import entrance_in
from game.sim.io.snapshot import BattleStatus, Phase, Snapshot
from game.ui.kit.widgets import Choice
from game.ui.kit.zones import Action
from game.ui.screens.common.gold import draw_gold
from game.ui.screens.menus.settings import SettingsScreen
from game.ui.screens.play import battle_bar
from game.ui.screens.play.battle_bar import Message
from game.ui.screens.play.edge_markers import draw_markers, edge_markers
from game.ui.screens.play.pause import RunPause
from game.ui.screens.play.play_area import PlayArea
from game.ui.screens.play.top_bar import draw_hints, fight_hints
from game.ui.services.services import GameScreen, Services

_COACHED_WAVES = 2  # The first waves of a run also show basic advice.
_BANNER_SIZE, _BANNER_ABOVE_CENTRE = 34, 70


def _instructions(battle: BattleStatus, camps_stay: tuple[bool, ...]) -> list[str]:
    """Returns the lines of the opening banner: the wave's task, and whether its camps leave."""
    count = len(camps_stay)
    task = _("Defeat every enemy.") if battle_bar.must_clear(battle) else _("Stay alive.")
    if any(kind == "boss" for kind, _left in battle.goals):
        return [_("Defeat the boss, and its minions fall with it.")]
    if not camps_stay:
        return [task]
    if all(camps_stay):
        return [task, ngettext("The camp stays to the end.", "The camps stay to the end.", count)]
    if any(camps_stay):
        return [task, _("Camps guard a card. Some leave when time runs out, and some stay.")]
    one_or_more = ngettext(
        "The camp guards a card, but leaves when time runs out.",
        "Each camp guards a card, but leaves when time runs out.",
        count,
    )
    return [task, one_or_more]


class BattleScreen(GameScreen):
    """Shows a wave to the player in one seat."""

    uses_arrow_keys = is_a_fight = True
    pauses = True

    def __init__(
        self,
        services: Services,
        match: Match,
        briefing: Briefing,
        on_settled: Action | None = None,
        on_finished: Action | None = None,
    ) -> None:
        """`on_settled` is called once the battle is decided, and `on_finished` after its closing pause."""
        super().__init__(services)
        self._briefing, self._on_settled, self._on_finished = briefing, on_settled, on_finished
        self._content, self._settled = match.content, False
        self._had_entrance = False  # Then the wave needs no opening banner of its own.
        self._decided: BattleStatus | None = None  # The clock stops when the wave is won or lost.
        self._trail = Trail()
        self.area = PlayArea(services, match, on_tick=self._after_tick)
        services.sound.play("wave_start")

    @property
    def _battle(self) -> BattleStatus:
        battle = self.area.live.snapshot.battle
        assert battle, "a battle screen needs a match that fights a wave"
        return battle

    def handle(self, event: pygame.Event, action: str) -> None:
        self.area.handle(event, action)
        if action == "move_on":
            self._toggle_moving_on()
        super().handle(event, action)

    def update(self, seconds: float) -> None:
        self.area.update(seconds)
        self._decided = (self._decided or self._battle) if self._battle.is_over else None
        if self._battle.phase == Phase.FINISHED and self._on_finished:
            self._on_finished()

    def escape(self) -> None:
        choices = [
            Choice("Settings", _("Settings"), lambda: self.screens.open(SettingsScreen(self.services))),
            Choice("Leave", _("Leave"), self.close),
        ]
        words = _("If you leave, you can continue from the last shop. That counts as a retry.")
        own = self.area.loadout
        self.screens.open(RunPause(self.screens, words, choices, self._content, own.wand.cards, own.relics))

    def lose_focus(self) -> None:
        self.escape()

    def draw(self, surface: pygame.Surface) -> None:
        paint, live, briefing = self.ui.paint, self.area.live, self._briefing
        snapshot, camera, top = live.snapshot, live.view.camera, bars.top_places(paint.area)
        markers = edge_markers(paint, snapshot, camera, bars.view_of(paint.area))
        live.renderer.screen_words = self._floating_words()
        covered = [marker.place for marker in markers]
        self._draw_party(self.area.draw(surface, spare_width=self._party_width(), covered=covered))
        draw_markers(paint, markers, snapshot, camera)
        battle_bar.draw_status(paint, top.left, self._decided or self._battle, self._title)
        wave = (briefing.wave_number, briefing.wave_count)
        battle_bar.draw_camp_or_journey(paint, top.middle, snapshot, self._trail, wave)
        self._draw_corner(top)
        self.services.notices.line = top.message
        if message := self._message():
            battle_bar.draw_message(paint, top.message, message)
        elif self._is_coached or self._battle.phase == Phase.PREPARE:
            draw_hints(paint, fight_hints(self.services.settings, self.pauses), top.message, centred=True)

    @property
    def _title(self) -> str:
        briefing = self._briefing
        return battle_bar.wave_title(briefing.wave_number, briefing.wave_count)

    @property
    def _is_coached(self) -> bool:
        return self._briefing.wave_number <= _COACHED_WAVES

    def _message(self) -> Message | None:
        """Returns what matters most for the top bar's one line of advice."""
        snapshot = self.area.live.snapshot
        if self._battle.is_over or not self.area.has_player or self.area.player["hp"] <= 0:
            return None
        if entrance_in(snapshot):
            return Message(_instructions(self._battle, self._briefing.camps_stay)[0], palette.GOLD)
        if self._battle.overtime:
            return Message(_("Overtime: the forge burns you!"), palette.DANGER)
        if (enemy := battle_bar.featured_enemy(snapshot)) is None:
            return None
        advice = battle_bar.camp_advice(enemy, snapshot.scenery.looks[enemy["kind"]], self._is_coached)
        return Message(advice, palette.LEASH) if advice else None

    def _floating_words(self) -> list[Word]:
        """Returns the banner that opens or closes the wave. The renderer keeps it off the players."""
        paint, battle, briefing = self.ui.paint, self._battle, self._briefing
        has_fallen = battle.is_over and any(kind == "boss" for kind, _left in battle.goals)
        self._had_entrance |= entrance_in(self.area.live.snapshot) is not None
        if has_fallen or (self._had_entrance and battle.phase == Phase.PREPARE):
            return []  # The renderer shows the boss's own banner.
        if battle.phase == Phase.PREPARE:
            title, lines = (
                shipped_text(briefing.wave_name) or self._title,
                _instructions(battle, briefing.camps_stay),
            )
            if briefing.has_escorts:
                lines.append(_("The escorts' ring moves with what they guard."))
            if len(self.area.live.snapshot.flags):
                lines.append(_("The flag strengthens whoever carries it. Keep it inside its green line."))
        elif battle.is_over and battle.won:
            reward = pgettext("reward", "+{gold} gold").format(gold=battle.gold)
            title, lines = _("Wave cleared"), [reward] if battle.gold else []
        else:
            return []
        size = paint.size_to_fit(title, paint.area.width // 2, _BANNER_SIZE, 24, bold=True)
        x, y = bars.arena_surface(paint).get_rect().center
        image = ribbon(title, paint.px(size), palette.GOLD, tuple(lines))
        return [Word(Rank.BANNER, (title, *lines), image, (x, y - paint.px(_BANNER_ABOVE_CENTRE)))]

    def _after_tick(self, snapshot: Snapshot) -> None:
        battle = self._battle
        if self._settled or not battle.is_over:
            return
        self._settled = True
        if not battle.won:
            self.services.sound.play("defeat")
        elif self._briefing.wave_number == self._briefing.wave_count:
            self.services.sound.play("victory")
        else:
            self.services.sound.play("wave_clear")
        if self._on_settled:
            self._on_settled()

    def _toggle_moving_on(self) -> None:
        self.area.moving_on = self._battle.can_move_on and not self.area.moving_on

    def _party_width(self) -> int:
        return 0

    def _draw_party(self, place: Rect) -> None:
        """The online screen overrides this method to draw the party in the bottom bar."""

    def _draw_corner(self, top: bars.TopPlaces) -> None:
        """Draws the gold, the "Move on" button and the "Relic earned" sign."""
        ui, battle = self.ui, self._battle
        room = draw_gold(ui.paint, self._briefing.gold + battle.gold, top.corner, size=20)
        if battle.interceptions and self._briefing.relic_at_stake:
            gem, words = cut_left(top.below_corner, 16, gap=2)
            ui.paint.icon("gem", gem, palette.RELIC)
            size = ui.paint.size_to_fit(_("Relic earned"), words.width, 12, 9, bold=True)
            ui.paint.text(_("Relic earned"), words, size, palette.RELIC, bold=True)
        if battle.can_move_on:
            label = _("Move on ({key})").format(key=self.services.settings.prompt("move_on"))
            place = pad(cut_left(room, ui.button_width(label, 14))[0], 0, 2)
            tip = _("Ends the wave now. You give up the camp's card, and the chance of a relic.")
            ui.button(
                place, "Move on", label, self._toggle_moving_on, on=self.area.moving_on, size=14, tip=tip
            )
