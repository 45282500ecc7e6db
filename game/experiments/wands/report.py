"""Formats the findings of `wands` as text and as CSV files."""

from collections.abc import Iterator
from pathlib import Path
from textwrap import fill
from typing import Any

from game.dps.measuring import CROWD_SIZE, DISTANCE
from game.errors import printable
from game.experiments.results.tables import aligned, write_csv
from game.experiments.wands.findings import MANDATORY
from game.experiments.wands.search import MOST_CARDS

Data = dict[str, Any]  # From `Findings.to_data`.
_SHEETS = {"best.csv": "best", "best-crowd.csv": "best_crowd", "cards.csv": "cards"}
_WAND_KEYS = ("cards", "gold", "dps", "crowd_dps", "mana")
_MOST_NAMED = 30
_LEFT_OUT = {
    "not_for_sale": "Left out, as nobody can own them",
    "without": "Left out, as asked",
    "do_not_fit": "Left out, as they fit no wand within these limits",
    "too_weak_alone": f"Left out, as only the {MOST_CARDS} cards that do best alone are tried together",
}


def _figure(value: float | None) -> str:
    return "" if value is None else f"{value:,.1f}"


def _wands(wands: list[Data]) -> str:
    if not wands:
        return "No wand that was tried does any damage."
    rows = []
    for wand in wands:
        damage = (_figure(wand["dps"]), _figure(wand["crowd_dps"]))
        rows.append((*damage, str(wand["gold"]), f"{wand['mana']:g}", " ".join(wand["cards"])))
    return aligned([("dps", "crowd dps", "gold", "mana", "cards"), *rows])


def _verdict(card: Data) -> str:
    places = [place for key, place in (("mandatory", "one"), ("crowd_mandatory", "a crowd")) if card[key]]
    return f"mandatory on {' and '.join(places)}" if places else "dead" if card["dead"] else ""


def _cards(cards: list[Data]) -> str:
    keys = ("gain", "gain_per_gold", "wand_dps", "crowd_gain", "crowd_gain_per_gold", "crowd_wand_dps")
    rows = [
        (card["id"], str(card["gold"]), *(_figure(card[key]) for key in keys), _verdict(card))
        for card in cards
    ]
    header = ("card", "gold", "gain", "per gold", "wand's dps", "crowd gain", "per gold", "wand's dps", "")
    return aligned([header, *rows])


def _named(what: str, cards: list[str]) -> str:
    more = f" and {len(cards) - _MOST_NAMED:,} more" if len(cards) > _MOST_NAMED else ""
    names = printable(", ".join(cards[:_MOST_NAMED])) or "none"
    return fill(f"{what}: {names}{more}.", 110, subsequent_indent="  ", break_on_hyphens=False)


def _paragraphs(data: Data) -> Iterator[str]:
    gold = "any gold" if data["gold"] is None else f"{data['gold']:,} gold"
    slots = "1 slot" if data["slots"] == 1 else f"{data['slots']} slots"
    yield f"The strongest of {data['screened']:,} wands tried, with {slots}, {gold} and the starting mana."
    yield f"On one still target, {DISTANCE:g} px away:\n{_wands(data['best'])}"
    yield f"On a still crowd of {CROWD_SIZE}:\n{_wands(data['best_crowd'])}"
    yield f"What each card adds to the best wand that has a use for it:\n{_cards(data['cards'])}"
    mandatory = _named(f"Mandatory (the best wand is {MANDATORY:g} times any without it)", data["mandatory"])
    dead = _named("Dead (of use in no wand half as strong as the best, on still targets)", data["dead"])
    left_out = (_named(_LEFT_OUT[why], cards) for why, cards in data["left_out"].items() if cards)
    yield "\n".join([mandatory, dead, *left_out])


def as_text(data: Data) -> str:
    return "\n\n".join(_paragraphs(data))


def write_sheets(data: Data, folder: Path) -> None:
    for name, key in _SHEETS.items():
        header = list(data[key][0]) if data[key] else _WAND_KEYS
        rows = (
            [" ".join(cell) if isinstance(cell, list) else cell for cell in row.values()] for row in data[key]
        )
        write_csv(folder / name, header, rows)
