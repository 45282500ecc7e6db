"""Finds the pieces that are in no strong build, by searching for a strong build that holds each."""

from game.bots.trial_fight import Build
from game.experiments.builds.fights import Judge
from game.experiments.builds.mutations import Goal
from game.experiments.builds.purse import Piece, pieces_of
from game.experiments.builds.search import Search

STRONG = 0.5  # A strong build has at least this share of the best score.
MOST_SOUGHT = 100  # The most pieces for which a build is sought. It keeps a large mod's search short.
_CLEARLY_STRONG = 0.65  # A build with this share, by estimate or on the first fresh seeds, is not judged.
_FIRST_SEEDS = 0.25  # The share of the fresh seeds that are used first.
_FIGHTS_EACH = (4, 12, 30)  # In each of three searches, for each piece that still lacks a strong build.
_MOST_FIGHTS = 100  # In one search.


def _in_no_strong_build(pieces: list[Piece], judge: Judge) -> list[Piece]:
    enough = STRONG * max(judge.scores.values())
    used = {piece for build, score in judge.scores.items() if score >= enough for piece in pieces_of(build)}
    return [piece for piece in pieces if piece not in used]


def _in_doubt(pieces: list[Piece], search: Search) -> list[Piece]:
    enough = _CLEARLY_STRONG * search.strength(Goal())
    return [piece for piece in pieces if search.strength(Goal(needed=piece)) < enough]


def find_unused(search: Search, judge: Judge) -> tuple[dict[Piece, Build | None], list[Piece]]:
    """Returns the unused pieces, each with its best build if one fits the purse, and the pieces not tried."""
    pieces = _in_doubt(_in_no_strong_build(search.purse.pieces, judge), search)
    sought, not_tried = pieces[:MOST_SOUGHT], pieces[MOST_SOUGHT:]
    for each in _FIGHTS_EACH:
        search.improve([Goal(needed=piece) for piece in sought], min(each * len(sought), _MOST_FIGHTS))
        sought = _in_doubt(sought, search)
    fights, seeds = judge.fights, judge.seeds[: max(round(_FIRST_SEEDS * len(judge.seeds)), 1)]
    holders = {piece: search.leader(Goal(needed=piece)) for piece in sought}
    fights.run((build, seed) for build in holders.values() if build for seed in seeds)
    enough = _CLEARLY_STRONG * fights.mean(judge.ranked()[0], seeds)
    sought = [piece for piece, build in holders.items() if not build or fights.mean(build, seeds) < enough]
    judge.confirm(holders[piece] for piece in sought)
    ranked = judge.ranked()
    unused = {
        piece: next((build for build in ranked if piece in pieces_of(build)), None)
        for piece in _in_no_strong_build(sought, judge)
    }
    return unused, _in_no_strong_build(not_tried, judge)
