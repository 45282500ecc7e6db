"""A small, close view for the tests of bodies, which draw many frames."""

from game.view import Camera
from tests.render.pictures import CENTRE, draw, without


def close(reel, at=CENTRE, **how):
    return draw(reel, camera=Camera(*at, 200), size=(240, 200), **how)


def added_by(table, reel, at=CENTRE, **how):
    """What a table of the snapshots adds to the picture."""
    return close(reel, at, **how).changes(close(without(reel, table), at, **how))
