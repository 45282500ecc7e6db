"""After a rewind, an event that happens again is not shown again."""

import numpy as np
import pytest

from game.net.client.prediction import SeenEvents
from game.sim.core.events import END, EVENT, HIT, KILL


def happened(*keys):
    """Each key is a type, a bullet, an enemy and a player."""
    return np.array([(kind, 0, *ids, False, 0, 0, 0) for kind, *ids in keys], EVENT)


@pytest.mark.parametrize(
    ("tick", "again", "new"),
    [
        (50, [(HIT, 9, 2, 0)], []),
        (70, [(HIT, 1, 2, 0)], []),
        (71, [(HIT, 1, 2, 0)], [0]),
        (50, [(HIT, 1, 2, 0)] * 2, [1]),
        (50, [(KILL, 1, 2, 0), (HIT, 1, 3, 0), (HIT, 1, 2, 1), (END, 1, 2, 0)], [0, 1, 2]),
    ],
)
def test_an_event_is_the_same_if_its_type_enemy_and_player_are_within_twenty_ticks(tick, again, new):
    seen = SeenEvents()
    assert seen.unseen(50, happened((HIT, 1, 2, 0))) == [0]
    seen.rewind(49)
    seen.settle(60)
    assert seen.unseen(tick, happened(*again)) == new


@pytest.mark.parametrize(("settled", "rewound"), [(50, 49), (49, 50)])
def test_an_event_that_no_rewind_undid_hides_no_later_one(settled, rewound):
    seen, hit = SeenEvents(), happened((HIT, 1, 2, 0))
    seen.unseen(50, hit)
    seen.settle(settled)
    seen.rewind(rewound)
    assert seen.unseen(51, hit) == [0]
