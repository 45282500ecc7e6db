"""A scenario's `goal`, which makes it a lesson: what passes it, what fails it, and the tips that help."""

from typing import Literal

from game import limits
from game.content.schema.keys import REQUIRED, Entry, Name, Number, Point, Whole, key, number

Milestone = Literal["leash_break", "home", "kill", "intercept", "bounce"]
# A lesson is at "then" while an enemy returns or after `try_for`, and at "ready" with the goal's `wand`.
Stage = Literal["task", "then", "ready"]
Situation = Literal[
    "too_far", "too_close", "inside_ring", "behind", "standing_still", "not_firing", "missing", "hitting",
    "nearly_dead", "low_health", "wrong_wand",
]  # fmt: skip
Failure = Literal["fell", "killed", "got_home", "crossed", "out_of_time"]


class Tip(Entry):
    """Advice for one way of going wrong. Of the tips that apply, the first in the list is shown."""

    when: Literal[Situation, Failure] = key(REQUIRED, "The situation or the failure that shows the tip.")
    text: str = key(REQUIRED, "The advice.", most=200)
    during: Stage | None = key(None, "The tip applies only while this one of the goal's texts is due.")
    after: Number = number(0.0, 0, 600, "s", "How long the situation must last first.")
    distance: Number = number(0.0, 0, 1e5, "px", "For too_far and too_close, and the margin of inside_ring.")


class Goal(Entry):
    """Makes a scenario a lesson, which the player must pass before the scenario ends."""

    task: str = key(REQUIRED, "The instruction shown during the lesson.", most=400)
    then: str = key(
        "", "The second instruction, shown while an enemy returns home or after a trial.", most=400
    )
    passes: Milestone = key(REQUIRED, "The event that passes the lesson.")
    times: Whole = number(1, 1, 1000, "", "How often that event must happen.")
    moral: str = key("", "Text shown on passing, beside the health that enemies regained.", most=400)
    fails: tuple[Milestone, ...] = key((), "Events that fail the lesson.", most=5)
    hint: str = key("", "Text shown when the player fails.", most=400)
    retreat: Point | None = key(None, 'Offers a "Retreat!" button that walks the player here.')
    wand: tuple[Name, ...] = key(
        (),
        "The player can move their cards, and passes only with them in this order.",
        most=limits.WAND_CARDS,
        refers="spells",
    )
    try_for: Number = number(0.0, 0, 600, "s", "Shows the second instruction this long after the first cast.")
    ready: str = key("", "The instruction once the cards are in the right order.", most=400)
    one_bolt: bool = key(False, "The player cannot cast while one of their bolts is in flight.")
    summary: str = key("", "A line for the list of lessons. By default, the task is shown there.", most=200)
    tips: tuple[Tip, ...] = key((), "Advice for each way of going wrong.", most=64)
