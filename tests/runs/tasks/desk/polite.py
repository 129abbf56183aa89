from .._desk import desk_task


def task(variant):
    return desk_task("solve", checks=[{"id": "tone", "weight": 4, "external": {"rubric": "The answer is polite."}}])
