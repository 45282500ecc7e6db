"""What the arena's editor marks as out of reach, against the routes that bodies really walk."""

from hypothesis import assume, given
from hypothesis import strategies as st

from game.content.schema.campaign import Arena
from game.content.schema.combat import Enemy
from game.content.warnings import in_a_wall
from game.sim.io import commands as c
from game.sim.world import World
from game.ui.screens.designer.previews.reach import Reach
from tests.scenes import CONTENT

STEP = 50
places, lengths = st.integers(0, 11).map(STEP.__mul__), st.integers(1, 12).map(STEP.__mul__)
walls = st.tuples(places, places, lengths, st.just(STEP)) | st.tuples(places, places, st.just(STEP), lengths)


@given(st.lists(walls, max_size=8))
def test_ground_is_shut_off_exactly_where_no_route_leads(chosen):
    centre = (325, 325)
    assume(not in_a_wall(centre, chosen))
    reach = Reach(Arena(width=650, height=650, walls=chosen), 14)
    world = World(CONTENT, (650, 650), chosen, setup=[c.AddPlayer(centre)])
    for at in ((x, y) for x in range(25, 650, 100) for y in range(25, 650, 100)):
        if not in_a_wall(at, chosen):
            has_a_route = world.enemies.can_reach(Enemy(radius=14), *map(float, at), 0)
            is_marked = any(x0 < at[0] < x1 and y0 < at[1] < y1 for x0, y0, x1, y1 in reach.shut_off())
            assert reach.is_shut_off(at) == is_marked != has_a_route
