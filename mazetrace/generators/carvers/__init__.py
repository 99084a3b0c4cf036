"""Ways to make a perfect maze: one with exactly one path between any two rooms.

Each carver works on a grid with a rim of taken rooms around it, so no move needs a bounds check. A
room's byte gains the bit of each passage that leaves it. `scratch` has three numbers for each room.

A carver yields its count of finished rooms, and the room that it is at: as it starts, and after
each step whose number has no bit of `quiet`. So it can be cancelled or, with 0, watched.
"""
