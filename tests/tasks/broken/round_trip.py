"""A sound task whose solution uses a second tab, a download, git and an upload."""

from functools import partial

from mocksites.tasks import NearMiss, Task


def solve(page, agent, price="2,50"):
    page = agent.open("board")
    template = agent.download(page.get_by_role("link", name="Template"))
    agent.git("init", "repo")
    filled = agent.write("repo/prices.csv", f'{template.read_text()}Milk,"{price}"\n')
    agent.git("add", ".", cwd="repo")
    agent.git("commit", "-m", "Add prices", cwd="repo")
    agent.upload(page.get_by_label("File"), filled)
    page.get_by_role("button", name="Pin").click()
    return agent.git("log", "--format=%s", cwd="repo")


def task(variant):
    return Task(
        instruction="Fill in the template and pin it.",
        expect=[
            {"name": "Priced the milk", "file": {"site": "board", "rows": [{"Item": "Milk", "Price": 2.5}]}},
            {"answer": "Add prices"},
        ],
        allow=[{"site": "board", "table": "notes", "op": "created", "max": 1}],
        solution=solve,
        near_misses=[NearMiss("wrong price", "Priced the milk", partial(solve, price="25"))],
    )
