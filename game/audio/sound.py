"""`Sound`: all that a screen needs of the effects and the music."""

from contextlib import suppress

import pygame

from game.audio.cues import GoldChimes, cues_of, has_a_boss
from game.audio.danger import danger_of
from game.audio.effects import OUTCOMES, Effects
from game.audio.files import open_mixer
from game.audio.music import Music
from game.content.media import Media
from game.sim.io.snapshot import Snapshot
from game.view import Camera

_RATING_INTERVAL = 0.2  # Seconds between two ratings of the danger.
_BOSS_DANGER = 0.5  # A boss is never less dangerous than this.
_STALE = 1.0  # After this many seconds without a rating, the fight is paused and has no danger.


class Sound:
    """Without a mixer, `effects` and `music` are None, and the game runs in silence."""

    def __init__(self) -> None:
        self.effects: Effects | None = None
        self.music: Music | None = None
        self._fight_piece, self._danger, self._since_rating = "fight", 0.0, _STALE
        self._chimes = GoldChimes()
        self._outcome = ""  # A fanfare that waits for a great moment to pass.
        with suppress(pygame.error, NotImplementedError):
            open_mixer()
            pygame.mixer.stop()  # Whatever is still playing would escape the limit on the level.
            self.effects, self.music = Effects(), Music()
            self.music.stop()
        self.use(Media())

    def use(self, media: Media) -> None:
        """A mod's sound or piece replaces the game's own of that name, if it can be played."""
        if self.effects and self.music:
            self.effects.use(media)
            self.music.use(media)

    def set_volumes(self, effects: float, music: float) -> None:
        if self.effects and self.music:
            self.effects.volume, self.music.volume = effects, music

    def play(self, name: str) -> None:
        if self.effects and name in OUTCOMES and self.effects.is_a_moment:
            self._outcome = name
        elif self.effects:
            self.effects.play(name)

    def hear(self, snapshot: Snapshot, seat: int, camera: Camera) -> None:
        """Plays one tick of a fight, as the player in `seat` hears it through `camera`."""
        if not self.effects:
            return
        for cue in cues_of(snapshot, seat, camera):
            self.effects.play(*cue)
        if self._chimes.rings(snapshot):
            self.effects.play("gold")
        if snapshot.battle and snapshot.battle.is_over:
            self._fight_piece = ""
        elif self._since_rating >= _RATING_INTERVAL:
            self._since_rating, self._danger = 0.0, danger_of(snapshot, seat)
            self._fight_piece = "fight"
            if has_a_boss(snapshot):
                self._fight_piece, self._danger = "boss", _BOSS_DANGER + (1 - _BOSS_DANGER) * self._danger

    def update(self, seconds: float, piece: str) -> None:
        """Call this in every frame. For the piece "fight", the fight may choose another, or silence."""
        self._since_rating += seconds
        if piece != "fight":
            self._fight_piece = "fight"
        if self.effects and self.music:
            self.effects.update(seconds)
            if self._outcome and not self.effects.is_a_moment:
                self.effects.play(self._outcome)
                self._outcome = ""
            danger = self._danger if self._since_rating < _STALE else 0.0
            wanted = self._fight_piece if piece == "fight" else piece
            if any(voice.name in OUTCOMES for voice in self.effects.voices.values()):
                wanted = ""  # A fanfare is in the major, and would clash with the music.
            self.music.update(seconds, wanted, danger, self.effects.is_a_moment)

    def close(self) -> None:
        if self.music:
            self.music.stop()
