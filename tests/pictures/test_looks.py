"""Each shipped look, at a corner of a small arena."""

from game.content.catalog import load_content
from game.render.ground.chunk import Site, paint_chunk
from game.render.ground.region import Region
from game.render.raster.pixels import new_surface
from game.sim.io.decor import decor_of
from tests.pictures.compare import assert_looks_like

WALLS = ((90.0, 110.0, 200.0, 44.0), (90.0, 154.0, 44.0, 110.0))
SIDE = 320


def test_each_look_looks_right():
    sheet = new_surface((4 * SIDE, 2 * SIDE))
    for number, look in enumerate(list(load_content().looks.values())[:8]):
        image = paint_chunk(Site.of(decor_of(look), 800, 800, WALLS), Region(-150, -150, 720, SIDE))
        sheet.blit(image, (number % 4 * SIDE, number // 4 * SIDE))
    assert_looks_like("arena-looks", sheet)
