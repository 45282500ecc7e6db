"""The results of a search for builds, as plain data and as recordings."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import sqrt
from pathlib import Path
from statistics import stdev
from typing import Any

from game.bots.filming import filming
from game.bots.trial_fight import Build, trial_fight
from game.content.catalog import Content
from game.experiments.builds.fights import Judge
from game.experiments.builds.outliers import Outlier
from game.experiments.builds.purse import Piece, Purse


@dataclass
class Findings:
    """`to_data` is what `builds --json` prints. Every score is a mean over the judge's fresh seeds."""

    content: Content
    purse: Purse
    waves: tuple[str, ...]
    judge: Judge
    best: list[Build]  # Each has another main card.
    outliers: list[Outlier]
    unused: Mapping[Piece, Build | None]
    not_tried: list[Piece]

    def to_data(self) -> dict[str, Any]:
        builds = {name: self._build(name, build) for name, build in self._named_builds()}
        return {
            "best": [builds[f"best-{number}"] for number in range(1, len(self.best) + 1)],
            "outliers": [
                {
                    "id": outlier.piece.id,
                    "ratio": round(outlier.ratio, 2),
                    "kind": outlier.piece.kind,
                    "hidden_by": sorted(piece.id for piece in outlier.banned),
                    "build": builds[f"outlier-{number}"],
                    "best_without": builds[f"outlier-{number}-without"],
                }
                for number, outlier in enumerate(self.outliers, 1)
            ],
            "unused": [piece.id for piece in self.unused],
            "unused_builds": [builds.get(f"unused-{number}") for number in range(1, len(self.unused) + 1)],
            "not_tried": [piece.id for piece in self.not_tried],
            "waves": list(self.waves),
            "gold": self.purse.gold,
            "relics": self.purse.most_relics,
            "fresh_seeds": len(self.judge.seeds),
            "fights": len(self.judge.fights.outcomes),
        }

    def write_recordings(self, folder: Path) -> None:
        """Records each build's most typical fight. Files are numbered, because an id can be any text."""
        for name, build in self._named_builds():
            with filming(folder / f"{name}.sfrec") as film:
                trial_fight(self.content, build, self.judge.typical_seed(build), self.waves, film.follow)

    def _named_builds(self) -> Iterator[tuple[str, Build]]:
        for number, build in enumerate(self.best, 1):
            yield f"best-{number}", build
        for number, outlier in enumerate(self.outliers, 1):
            yield f"outlier-{number}", outlier.build
            yield f"outlier-{number}-without", outlier.rival
        for number, holder in enumerate(self.unused.values(), 1):
            if holder:
                yield f"unused-{number}", holder

    def _build(self, name: str, build: Build) -> dict[str, Any]:
        fights, seeds = self.judge.fights, self.judge.seeds
        card, share = fights.main_card(build, seeds)
        return {
            "cards": list(build.cards),
            "relics": list(build.relics),
            "habits": build.habits._asdict(),
            "gold": self.purse.cost(build.cards, build.upgrades),
            "score": round(self.judge.scores[build]),
            "error": round(stdev(fights.outcomes[build, seed].score for seed in seeds) / sqrt(len(seeds))),
            "upgrades": {"slot": self.purse.extra_slots(build.cards), **dict(build.upgrades)},
            "main_card": card,
            "main_share": round(share, 2),
            "recording": f"{name}.sfrec",
        }
