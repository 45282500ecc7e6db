"""A solution as text."""

from game.experiments.results.tables import aligned
from game.experiments.sweep.table import mean_text
from game.experiments.trials.measures import Measure
from game.experiments.tune.one_number import Span
from game.experiments.tune.problem import Goal, Unknown
from game.experiments.tune.solving import Solution


def number_text(value: float) -> str:
    return f"{value:.12g}"


def amount_text(measure: Measure, value: float) -> str:
    return f"{100 * value:.10g}%" if measure.is_share else number_text(value)


def goal_text(goal: Goal) -> str:
    precision = f"{100 * goal.precision:.10g} points" if goal.measure.is_share else f"{goal.precision:g}"
    return f"{amount_text(goal.measure, goal.value)} ± {precision}"


def _span_text(span: Span, word: str = "to") -> str:
    return f"{number_text(span[0])} {word} {number_text(span[1])}"


def _value_row(solution: Solution, unknown: Unknown) -> list[str]:
    value = number_text(solution.values[unknown.path])
    interval = f" ({_span_text(solution.interval)})" if solution.interval else ""
    return [unknown.path, value + interval, "" if unknown.now is None else f"was {number_text(unknown.now)}"]


def _notes(solution: Solution) -> list[str]:
    notes, question = [], solution.question
    if not solution.readings:
        notes.append("Too few trials gave a value to measure, anywhere within the bounds.")
    elif solution.jump:
        name = question.goals[0].name
        notes.append(f"{name} passes the goal between {_span_text(solution.jump, 'and')} without meeting it.")
    elif solution.at_bounds:
        notes += [f"{path} is at its bound, so wider bounds may help." for path in solution.at_bounds]
    if solution.other_places:
        spans = ", and between ".join(_span_text(span, "and") for span in solution.other_places)
        notes.append(f"The goal is met in several places: also between {spans}. Narrower bounds choose one.")
    if solution.reached and len(question.unknowns) > len(question.goals):
        notes.append("With more numbers than goals, other values are likely to do as well.")
    if solution.reached and not solution.fresh.is_near:
        notes.append("The fresh seeds alone are a little off, but all the trials together are near enough.")
    if not solution.reached and solution.fresh.is_measured and not solution.fresh.is_surely_far:
        notes.append("It misses by so little that more trials could change this verdict.")
    if solution.is_rough:
        notes.append(
            f"The limit of {question.most_trials:,} trials left an interval wider than the precision."
        )
    return notes


def as_text(solution: Solution) -> str:
    goals, fresh = {goal.name: goal for goal in solution.question.goals}, solution.fresh
    values = [_value_row(solution, unknown) for unknown in solution.question.unknowns]
    measures = [
        [m.name, mean_text(fresh.sample, m), f"goal {goal_text(goals[m.name])}" if m.name in goals else ""]
        for m in fresh.sample.measures
    ]
    verdict = "Reached." if solution.reached else "Out of reach. This comes nearest:"
    basis = f"The measures are from {fresh.trials:,} fresh seeds, of {solution.trials:,} trials in all."
    ending = [*_notes(solution), f"In brackets: 95% intervals. {basis}"]
    return "\n".join([verdict, "", aligned([*values, *measures]), "", *ending])
