"""`wands`: the strongest wands within some limits, and the worth of every card."""

from argparse import Namespace
from pathlib import Path

from game.cli.inputs import explain_first_wait, read_content
from game.errors import BadInputError
from game.storage import write_failure

_USUAL_SLOTS = 6


def _make_folder(folder: Path) -> None:
    """Before the search, so that a wrong path costs no wait."""
    if folder.exists() and not folder.is_dir():
        raise BadInputError(f"{folder}: --out should be a folder, but this is a file")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise write_failure(folder, error) from error


def wands(args: Namespace) -> None:
    content = read_content(args)
    from game.experiments.wands.deck import Deck
    from game.experiments.wands.report import as_text, write_sheets
    from game.experiments.wands.survey import survey
    from game.scenario.summary import as_json
    from game.workers import Workers

    shop = content.rules.shop
    slots = args.slots or min(_USUAL_SLOTS, max(shop.slots, shop.most_slots))
    deck = Deck(content, slots, args.gold, args.without)
    if args.out:
        _make_folder(args.out)
    explain_first_wait()
    with Workers(args.jobs, args.scheduler) as workers:
        data = survey(content, deck, workers, args.effort, args.seed).to_data()
    try:
        print(as_json(data) if args.json else as_text(data))
    finally:  # The reader, such as `head`, may have had enough.
        if args.out:
            write_sheets(data, args.out)
