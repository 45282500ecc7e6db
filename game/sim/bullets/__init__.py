"""Bullets: how they are launched, how they fly, and what they hit.

`BulletManager` owns a pool with a row for each bullet, and a table with a row for each `Shot`. A bullet holds
only what changes in flight, such as its place and its lock. The rest is in the row of its shot.

On each tick, `movement.fly` takes every bullet in order of id. The `flights` steer it, it
moves one step, and `hits` finds and damages what lies along that step. A kernel cannot apply an effect or
cast a payload, so it leaves a request for Python. Start reading at `fly`.
"""
