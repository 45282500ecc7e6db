"""Every wizard, and each frame of the creatures' animations."""

from game.gfx import figures, palette
from game.render.raster.pixels import new_surface
from game.render.world.poses import POSES
from game.sim.core import events
from game.view import Camera
from tests.pictures.compare import assert_looks_like
from tests.pictures.test_arena import picture
from tests.pictures.tour import CONTENT, LARGE
from tests.render.pictures import film, only_events


def test_each_creature_and_pose_looks_right():
    surface = new_surface(LARGE)
    surface.fill(palette.WALL)
    phases = [f"{name}_phase_{number}" for name in ("boss", "overseer") for number in (2, 3)]
    bodies = [(name, POSES[0]) for name in (*palette.CREATURES, *phases)]
    for place, (name, pose) in enumerate([*bodies, *(("hunter", pose) for pose in POSES[1:])]):
        row, column = divmod(place, 11)
        figure = figures.creature(name, 128, figures.RIGHT, pose, figures.PLAIN)
        figure.draw(surface, 110 + 170 * column, 100 + 172 * row)
    assert_looks_like("poses", surface)


def test_the_wizards_a_death_and_a_wound_look_right():
    players = [{"at": [820 + 110 * seat, 1000]} for seat in range(4)]
    enemies = [{"kind": "hunter", "at": [1000, 1110]}, {"kind": "swarmer", "at": [780, 960]}]
    script = [{"tick": 12, "enemy": 0, "kill": True}, {"tick": 18, "player": 3, "dash": [1, -1]}]
    reel = film(CONTENT, ticks=26, players=players, enemies=enemies, script=script)
    reel = only_events(reel, events.KILL, events.DASH, events.HURT)
    assert_looks_like("wizards", picture(reel, Camera(1000, 1010, 640), layers=()))
