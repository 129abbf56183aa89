import httpx

from mocksites import LocalServer

STORY = """
from mocksites.tasks import family


@family(sites=["mail"], tags=["conflicting-information"], split="train", difficulty="easy")
def broken(story):
    open({log!r}, "a").write("x")
    raise ValueError("No such colleague")
"""


def test_only_the_tasks_on_the_page_are_built_and_a_broken_one_says_why(tmp_path):
    (folder := tmp_path / "tasks/zoo").mkdir(parents=True)
    for number in range(12):
        (folder / f"task_{number:02}.py").write_text(STORY.format(log=str(tmp_path / "built")))
    with (
        LocalServer("--tasks", str(folder.parent)) as server,
        httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False, timeout=120) as visitor,
    ):
        home = visitor.post("/inspector", data={"token": server.token}).url
        page = visitor.get(f"{home}tasks?q=zoo/&page=2").text
    assert "11–12 of 12" in page and page.count("No such colleague") == 2
    assert (tmp_path / "built").read_text() == "xx"
