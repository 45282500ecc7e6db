"""Stated limits, all far above real use. They keep a bad file from hanging the game."""

FILE_BYTES = 16 * 2**20
FILE_VALUES = 500_000  # Counted by commas, before anything is parsed.
FILE_OBJECTS = 125_000
NESTING = 32
ENTRIES = 20_000
ID_LENGTH = 80

MEDIA_FILES = 2_000  # In each of a mod's folders of pictures, sounds or music.
MEDIA_BYTES = {".svg": 2**19, ".png": 8 * 2**20, ".wav": 8 * 2**20, ".ogg": 2**20}
PICTURE_SIDE = 4_096
SVG_SECONDS, SVG_MEMORY = 2, 300 * 2**20  # To draw one file.
SOUND_SECONDS = 20
MUSIC_BYTES, MUSIC_SECONDS = 48 * 2**20, 900  # Ten minutes at the best quality of Vorbis are 38 MB.

# The environment of a worker process. Without it, NumPy's BLAS library starts a thread for every core when it
# is imported. Numba starts none, because no kernel is parallel.
ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)

ARENA_SIDE = 16_384
WALLS = 500
PLAYERS = 64
FLAGS = 64
RELICS = 64  # For each player.
ENDLESS_WAVES = 1_000
SCENARIO_ENEMIES = 20_000
SCENARIO_STEPS = 50_000
SCENARIO_TICKS = 10_000_000

WAND_CARDS = 1_000
WAND_DEPTH = 8
WAND_PROJECTILES = 256
LIVE_BULLETS = 200_000
LIVE_ENEMIES = 100_000
TICK_EVENTS = 100_000  # After this many events in a tick, the remaining bullets wait for the next tick.
STAGE_STEPS = 10_000  # Of effects, deaths and the like, in each of a tick's three stages. The rest wait.
WAITING_JOBS = 100_000  # Above this, a further effect or relic that would have to wait is dropped.
BEAM_LENGTH, BEAM_RICOCHETS = 5_000, 1_000  # For one beam: its pixels, and how often it ricochets.
BEAM_STEPS = 100_000  # After all beams have made this many steps in a tick, the remaining bullets wait.
STEP_RICOCHETS = 256  # A bullet that ricochets this often in one step loses the rest of that step.
ORBIT, WEAVE = 2_000, 1_000  # px.
REMEMBERED_HITS = 1_000_000  # In all live bullets together. Above this, a bullet ends at its next hit.
