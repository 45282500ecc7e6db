# A port of Spellforge's homing, bounce and leash, by the rules in ../porting.md.
# It plays one scenario of this folder, and prints a trace for `compare`:
#
#     godot3-server -s port.gd --trace=arc
#
# It uses only what Godot 3 and 4 share. Only Godot 3 has run it.
extends SceneTree

const TICK_RATE = 60
const ARENA_SIDE = 4096.0
const MUZZLE = 12.0
const NOBODY = -1
const NEVER = 2.0  # A point on a step is a share of it, from 0 to 1. This is past its end.

const SPARK = {"speed": 350.0, "radius": 6.0, "damage": 10.0, "lifetime": 240}
const HOMING_RATE = 3.0
const HOMING_RANGE = 400.0
const BOUNCE_RANGE = 250.0
const DUMMY = {"hp": 1000.0, "radius": 16.0}
const GUARDIAN = {
	"hp": 600.0, "speed": 30.0, "sight": 600.0, "leash": 250.0,
	"return_speed": 40.0, "arrive_radius": 20.0, "regen": 30.0, "arrival_heal": 60.0,
}

# A dummy is [x, y, vx, vy]. In a scene with dummies, the player casts a homing spark to the right on tick 1.
const SCENES = {
	"arc": {"ticks": 70, "dummies": [[1300, 1150, 0, 0]]},
	"turn-cap": {"ticks": 250, "dummies": [[1012, 1110, 0, 0]]},
	"shortest-turn": {"ticks": 140, "dummies": [[760, 880, 0, 0]]},
	"ties": {"ticks": 160, "dummies": [[712, 1000, 0, 0], [1012, 700, 0, 0]]},
	"lock-dies": {"ticks": 150, "dummies": [[1300, 1150, 0, 0], [1300, 830, -180, 240]], "kill_on": 25},
	"empty-field": {"ticks": 250, "dummies": []},
	"bounce-homing": {"ticks": 110, "dummies": [[1200, 1040, 0, 0], [1320, 880, 90, 30]], "bounces": 1},
	"wall": {
		"ticks": 90, "dummies": [[1200, 1160, 0, 0], [1330, 900, 0, 0]],
		"walls": [Rect2(1040, 1050, 240, 20), Rect2(1230, 915, 20, 60), Rect2(1300, 945, 60, 20)],
	},
	"leash": {"ticks": 900, "player": Vector2(3000, 1000), "guardian": Vector2(1000, 1000)},
}

var tick = 0
var searches = 0
var player = Vector2()
var walls = []
var enemies = []  # An enemy's id is its index. A dead one stays here, and is not printed.
var bolts = []


func _init():
	for argument in OS.get_cmdline_args():
		var title = argument.trim_prefix("--trace=")
		if SCENES.has(title):
			play(SCENES[title])
	if tick == 0:
		printerr("Add --trace=NAME, with one of ", SCENES.keys())
	quit()


func play(scene):
	player = scene.get("player", Vector2(1000, 1000))
	walls = scene.get("walls", [])
	for dummy in scene.get("dummies", []):
		add_enemy(Vector2(dummy[0], dummy[1]), DUMMY.hp)["velocity"] = Vector2(dummy[2], dummy[3])
	if scene.has("guardian"):
		var guardian = add_enemy(scene.guardian, 300.0)
		guardian["home"] = scene.guardian
		guardian["threat"] = 10.0  # From the scenario's blow on tick 1, which is from too far away to hurt.
	while tick < scene.ticks:
		tick += 1
		searches = 0
		if tick == 1 and scene.has("dummies"):
			cast(Vector2(2000, 1000), scene.get("bounces", 0))
		if tick == scene.get("kill_on", 0):
			enemies[0].hp = 0.0
		move_enemies()
		move_bolts()
		print_line()


# Enemies

func add_enemy(at, hp):
	enemies.append({"id": enemies.size(), "at": at, "hp": hp, "state": "chase", "target": NOBODY})
	return enemies.back()


func living():
	var found = []
	for enemy in enemies:
		if enemy.hp > 0:
			found.append(enemy)
	return found


func move_enemies():
	for enemy in living():
		if not enemy.has("home"):
			enemy.at += enemy.velocity / TICK_RATE
		elif enemy.state == "chase":
			chase(enemy)
		else:
			return_home(enemy)


func pick_target(enemy):
	enemy.target = 0 if enemy.threat > 0 or enemy.at.distance_to(player) <= GUARDIAN.sight else NOBODY


func chase(enemy):
	pick_target(enemy)
	enemy.at = enemy.at.move_toward(enemy.home if enemy.target == NOBODY else player, GUARDIAN.speed / TICK_RATE)
	if enemy.at.distance_to(enemy.home) > GUARDIAN.leash:
		enemy.state = "return"
		enemy.target = NOBODY
		enemy.threat = 0.0
		enemy["turned_on"] = tick


func return_home(enemy):
	enemy.at = enemy.at.move_toward(enemy.home, GUARDIAN.return_speed / TICK_RATE)
	if (tick - enemy.turned_on) % TICK_RATE == 0:
		enemy.hp = min(enemy.hp + GUARDIAN.regen, GUARDIAN.hp)
	if enemy.at.distance_to(enemy.home) <= GUARDIAN.arrive_radius:
		enemy.hp = min(enemy.hp + GUARDIAN.arrival_heal, GUARDIAN.hp)
		enemy.state = "chase"
		pick_target(enemy)


# Bolts

func cast(aim, bounces):
	var heading = player.direction_to(aim)
	var at = player + heading * MUZZLE if first_wall(player, heading * MUZZLE) == NEVER else player
	bolts.append({"id": 0, "at": at, "heading": heading, "target": NOBODY, "age": 0, "bounces": bounces, "hit": []})


func move_bolts():
	var flying = []
	for bolt in bolts:
		bolt.age += 1
		steer(bolt)
		if fly(bolt) and bolt.age < SPARK.lifetime:
			flying.append(bolt)
	bolts = flying


func steer(bolt):
	if bolt.target == NOBODY or enemies[bolt.target].hp <= 0:
		bolt.target = search(bolt, HOMING_RANGE)
	if bolt.target != NOBODY:
		var wanted = enemies[bolt.target].at - bolt.at
		var turn = min(abs(bolt.heading.angle_to(wanted)), HOMING_RATE / TICK_RATE)
		bolt.heading = bolt.heading.rotated(turn if bolt.heading.cross(wanted) >= 0 else -turn).normalized()


# Returns the id of the nearest enemy in range that the bolt can hit, or NOBODY.
func search(bolt, reach):
	if living().size() == 0:
		return NOBODY
	searches += 1
	var best = NOBODY
	var least = INF
	for enemy in living():
		var distance = bolt.at.distance_to(enemy.at)
		if distance <= reach and distance < least and can_hit(bolt, bolt.at, enemy):
			best = enemy.id
			least = distance
	return best


func can_hit(bolt, from, enemy):
	var near_side = enemy.at.move_toward(from, DUMMY.radius)
	return not bolt.hit.has(enemy.id) and first_wall(from, near_side - from) == NEVER


# Moves the bolt by one step. Returns whether it flies on.
func fly(bolt):
	var step = bolt.heading * SPARK.speed / TICK_RATE
	var wall = first_wall(bolt.at, step)
	var victim = null
	var earliest = NEVER
	for enemy in living():
		var share = contact(bolt.at, step, enemy.at, SPARK.radius + DUMMY.radius)
		if share < earliest and share <= wall and can_hit(bolt, bolt.at + step * share, enemy):
			victim = enemy
			earliest = share
	if victim == null:
		bolt.at += step
		return wall == NEVER and Rect2(0, 0, ARENA_SIDE, ARENA_SIDE).has_point(bolt.at)
	bolt.at += step * earliest
	victim.hp -= SPARK.damage
	bolt.hit.append(victim.id)
	bolt.target = search(bolt, BOUNCE_RANGE) if bolt.bounces > 0 else NOBODY
	if bolt.target == NOBODY:
		return false
	bolt.bounces -= 1
	bolt.heading = bolt.at.direction_to(enemies[bolt.target].at)
	return true


# Returns the share of the step at which it first comes within `reach` of `centre`, or NEVER.
func contact(from, step, centre, reach):
	var offset = centre - from
	if offset.length() <= reach:
		return 0.0
	var along = offset.dot(step.normalized())
	var across = offset.cross(step.normalized())
	if along <= 0 or abs(across) > reach:
		return NEVER
	var share = (along - sqrt(reach * reach - across * across)) / step.length()
	return share if share <= 1 else NEVER


# Returns the share of the step at which it first touches a wall, or NEVER.
func first_wall(from, step):
	var first = NEVER
	for wall in walls:
		var enter = 0.0
		var leave = 1.0
		for axis in [0, 1]:
			var low = wall.position[axis] - from[axis]
			var high = wall.end[axis] - from[axis]
			if step[axis] != 0:
				enter = max(enter, min(low / step[axis], high / step[axis]))
				leave = min(leave, max(low / step[axis], high / step[axis]))
			elif low > 0 or high < 0:
				enter = NEVER
		if enter <= leave:
			first = min(first, enter)
	return first


# The trace

func print_line():
	var enemy_list = ""
	for enemy in living():
		var values = [enemy.id, enemy.at.x, enemy.at.y, enemy.hp, enemy.state, enemy.target]
		enemy_list += ', {"id": %d, "x": %f, "y": %f, "hp": %f, "state": "%s", "target": %d}' % values
	var bolt_list = ""
	for bolt in bolts:
		var velocity = bolt.heading * SPARK.speed
		var values = [bolt.id, bolt.at.x, bolt.at.y, velocity.x, velocity.y, bolt.target]
		bolt_list += ', {"id": %d, "x": %f, "y": %f, "vx": %f, "vy": %f, "target": %d}' % values
	var parts = [tick, searches, enemy_list.trim_prefix(", "), bolt_list.trim_prefix(", ")]
	print('{"tick": %d, "searches": %d, "enemies": [%s], "bullets": [%s]}' % parts)
