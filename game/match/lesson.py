"""The match in which a lesson is played."""

from dataclasses import replace

from game.campaign.lesson import Lesson
from game.content.catalog import Content
from game.content.schema.scenario import Scenario
from game.match.local import LocalMatch
from game.scenario.runner import ScenarioRunner
from game.sim.io.input import Input


class LessonMatch(LocalMatch):
    """A match with its lesson. It drops the player's casts while the lesson does not allow them."""

    def __init__(self, scenario: Scenario, content: Content) -> None:
        assert scenario.goal
        runner = ScenarioRunner(scenario, content)
        super().__init__(runner.world, script=runner.next_commands)
        loadouts = self.snapshot.loadouts
        self.lesson = Lesson(scenario.goal, scenario.ticks, loadouts[0].wand.cards if loadouts else ())

    def send(self, input_: Input) -> None:
        super().send(input_ if self.lesson.allows_casting(self.snapshot) else replace(input_, cast=False))
