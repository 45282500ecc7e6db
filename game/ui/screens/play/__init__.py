"""The screens in which a player fights: a wave of a run, and a lesson.

Each has a `PlayArea`, which sends input to the match and draws its snapshots. Start at `play_area.py`.
"""
