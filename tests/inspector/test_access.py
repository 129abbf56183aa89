import httpx
import pytest


@pytest.fixture
def visitor(server):
    with httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False, timeout=60) as opened:
        yield opened


def test_only_the_token_or_the_printed_link_signs_in(server, link, visitor):
    assert server.token not in link
    assert visitor.post("/inspector", data={"token": "wrong"}).status_code == 403
    assert visitor.get(link.replace("code=", "code=x")).status_code == 403
    assert not visitor.cookies
    assert "Start a task" in visitor.post("/inspector", data={"token": server.token}).text
    assert "Start a task" in visitor.get(link).text


def test_an_address_is_useless_without_its_own_cookie(client, link, visitor):
    world = client.create()
    first = str(visitor.get(link).url)
    [cookie] = visitor.cookies.jar
    second = str(visitor.get(link).url)
    visitor.cookies.clear()
    for root, headers in ((first, {}), (second, {"Cookie": f"{cookie.name}={cookie.value}"})):
        for verb in ("worlds", "live", "export", "file"):
            assert visitor.get(f"{root}{verb}/{world.id}", headers=headers).status_code == 403
        for verb in ("advance", "reset", "fork", "delete"):
            assert visitor.post(f"{root}{verb}/{world.id}", data={"by": "1m"}, headers=headers).status_code == 403
    assert world.seq == 1


def test_signing_out_ends_the_sign_in(link, visitor):
    root = str(visitor.get(link).url)
    visitor.post(f"{root}sign-out")
    assert visitor.get(root).status_code == 403


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("tab=query&path=$[", "JSONPath"),
        ("tab=state&site=nowhere", "no site"),
        ("tab=state&steps=[99]", "nothing at"),
        ("tab=state&steps={", "Not valid JSON"),
        ("tab=entry&at=999", "no seq 999"),
        ("tab=changes&since=999", "999"),
        ("at=x", "Expected `int"),
    ],
)
def test_a_wrong_address_is_explained(client, link, visitor, query, words):
    answer = visitor.get(f"{visitor.get(link).url}worlds/{client.create().id}?{query}")
    assert answer.status_code < 500
    assert words in answer.text


def test_an_agents_page_in_the_same_tab_gets_neither_the_cookie_nor_the_address(client, link, page):
    world = client.create()
    page.goto(link)
    key = page.url.split("/")[4]
    for address in (world.direct_url("mail", "/"), world.url("mail")):
        # As if the evaluator had followed a link out of the inspector.
        with page.expect_navigation() as navigation:
            page.evaluate("address => { location.href = address }", address)
        assert "inspector" not in navigation.value.request.all_headers().get("cookie", "")
        learned = page.evaluate(
            """async () => JSON.stringify([
                document.cookie, document.referrer, navigation.entries().map((entry) => entry.url),
                { ...localStorage }, { ...sessionStorage },
                await fetch("/inspector").then(async (answer) => [answer.url, await answer.text()]),
            ])"""
        )
        assert key not in learned
        assert "Start a task" not in learned
