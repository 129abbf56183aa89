from .._desk import desk_task


def task(variant):
    return desk_task(["solve", "raise", "die", "loop", "learn", "hang"][variant])
