import re
from copy import deepcopy
from random import Random

import httpx
import pytest
from bs4 import BeautifulSoup

from mocksites import ClientError
from mocksites.kit.installed import installed_sites
from mocksites.kit.pdf import write_pdf
from mocksites.tasks import company

LISTS = ["/", "/threads", "/mentions", "/saved", "/scheduled", "/channels", "/people", "/profile", "/search?q=e"]


def parsed(answer):
    return BeautifulSoup(answer.raise_for_status().text, "html.parser")


def shown(answer, pane="main"):
    return re.findall(rf'<article id="{pane}-([^"]+)"', answer.raise_for_status().text)


def test_replies_show_in_their_thread_alone(site):
    assert shown(site.get("/")) == ["m1", "m3"]
    assert shown(site.get("/message/m2"), "thread") == ["m1", "m2"]


def test_nothing_private_is_on_any_page_or_route(site):
    for path in [*LISTS, "/api/teamchat/workspace", "/complete?q=%23b"]:
        assert not re.search("Secret|board", site.get(path).raise_for_status().text.replace("keyboard", "")), path
    for path in ("/channel/board", "/dm/d2", "/message/m5", "/channel/board/pins", "/file/m5/1"):
        assert site.get(path).status_code == 404
    assert "Secret" not in site.get("/channel/general/thread/m5?react=m5").text


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("budget", "m3 m4"),
        ('budget -"budget tool"', "m3"),
        ("from:@jon in:#general", "m1"),
        ('from:"ana ruiz"', "m2"),
        ("from:me has:link", "m3"),
        ("has:file is:saved a.txt", "m4"),
        ("is:thread", "m2 m1"),
        ("after:2026-03-01", "m3"),
        ("on:yesterday in:ops", "m4"),
        ("with:jon", ""),
    ],
)
def test_search_takes_operators(site, query, found):
    assert shown(site.get("/search", params={"q": query}), "list") == found.split()


@pytest.mark.parametrize("query", ["from:zed", "in:#board", "has:wings", "before:soon", "x" * 501])
def test_a_wrong_search_says_why(site, query):
    assert parsed(site.get("/search", params={"q": query})).select_one(".kit-notice")


@pytest.mark.parametrize(
    ("text", "markup"),
    [
        ("*a* _b_ ~~c~~ `*d*`", "<p><strong>a</strong> <em>b</em> <s>c</s> <code>*d*</code></p>"),
        ("<img src=x> &amp; # a\\_b", "<p>&lt;img src=x&gt; &amp;amp; # a\\_b</p>"),
        ("[x](javascript:alert(1))", "<p>[x](javascript:alert(1))</p>"),
        ("(https://a.example/#ops?a_b_c).", ">https://a.example/#ops?a_b_c</a>).</p>"),
        ("[@Jon Vale](https://a.example)", 'target="_blank">@Jon Vale</a></p>'),
        ("<@u2> in #ops, #board", 'people/u2">@Jon Vale</a> in <a class="mention"'),
        (":eyes:", 'aria-label="eyes"'),
    ],
)
def test_text_is_formatted_and_stays_text(site, deliver, text, markup):
    deliver(text, "d1")
    assert markup in str(parsed(site.get("/dm/d1")).select_one(".text"))


def test_pages_of_history_show_every_message_in_order_both_ways(http, make_world, document):
    keys = [f"n{number}" for number in range(200)]
    document["teamchat"]["messages"]["d1"] = [{"messageId": key, "senderId": "u2", "content": "x"} for key in keys]
    site = http(make_world(document), "chat")

    def walk(address, label):
        while address:
            answer = site.get(address)
            yield shown(answer)
            link = next((one for one in parsed(answer).select(".turn a") if label in one.text), None)
            address = link and link["href"]

    assert [key for page in reversed(list(walk("/dm/d1", "Older"))) for key in page] == keys
    assert [key for page in walk("/dm/d1?at=n0", "Newer") for key in page] == keys


def test_opening_reads_and_leaves_a_line_to_jump_to(site, deliver, stored):
    keys = [deliver("News", "d1") for _ in range(35)]
    assert parsed(site.get("/")).select_one("#place-d1 .count").text == "35"
    jump = parsed(site.get("/dm/d1")).select_one("a.jump")["href"]
    assert stored()["dms"][0]["unreadCount"] == 0
    page = parsed(site.get(jump, headers={"Referer": str(site.base_url.join(jump))}))
    assert page.select_one("p.new + article[data-stream-start]")["id"] == f"main-{keys[0]}"
    site.post(f"/message/{keys[-2]}", data={"command": "unread"})
    assert stored()["dms"][0]["unreadCount"] == 2


def test_a_backdated_message_takes_its_place_and_is_not_unread(site, deliver, stored):
    key = deliver("Earlier", timestamp="2026-03-01T12:00:00Z")
    assert not stored()["channels"][0].get("unreadCount")
    assert shown(site.get("/")) == ["m1", key, "m3"]


def test_the_top_bar_counts_unread_direct_messages_and_leads_to_them(site, deliver):
    for where in ("d1", "d1", "general"):
        deliver("@Mira Okafor are you in?", where)
    found = re.search(r'id="unread-direct"\s+href="([^"]+)">\s*<span class="count">(\d+)', site.get("/channels").text)
    assert found[1].endswith("/dm/d1") and found[2] == "2"
    assert "unread-direct" not in site.get("/dm/d1").text + site.get("/channels").text


def test_a_file_is_shared_previewed_and_downloaded(site):
    key = shown(site.post("/dm/d1/send", files={"files": ("fees.csv", b"Room,Fee\nHall,400\n")}))[-1]
    assert "Hall" in site.get(f"/file/{key}/1").text
    assert site.get(f"/file/{key}/1/download").content == b"Room,Fee\nHall,400\n"


def test_pictures_and_pdfs_are_drawn(site):
    files = [("files", ("a.pdf", write_pdf("Fees", ["Hall"]))), ("files", ("b.svg", b"<svg/>", "image/svg+xml"))]
    key = shown(site.post("/dm/d1/send", files=files))[-1]
    pictures = [parsed(site.get(f"/file/{key}/{number}")).select_one("main img")["src"] for number in (1, 2)]
    assert [site.get(one).headers["Content-Type"].partition(";")[0] for one in pictures] == [
        "image/png",
        "image/svg+xml",
    ]


@pytest.mark.parametrize("seed", range(12))
def test_any_field_may_be_missing_or_hold_anything(http, make_world, document, seed):
    chance, teamchat = Random(seed), document["teamchat"]
    records = [teamchat["currentUser"], *teamchat["users"], *teamchat["channels"], *teamchat["dms"]]
    records += [*teamchat["threads"].values(), *(one for group in teamchat["messages"].values() for one in group)]
    further = ["attachments", "pinnedMessages", "unreadCount", "newFrom", "statusEmoji", "timeZone", "createdAt"]
    for record in records:
        for field in [field for field in (*record, *further) if chance.random() < 0.25]:
            record[field] = chance.choice([None, 7, "", "../x", True, [None, {"emoji": 1}, "m1"], {"a": []}])
            if chance.random() < 0.3:
                del record[field]
    site = http(make_world(document), "chat")
    places = [f"/channel/general{rest}" for rest in ("", "/thread/m1", "/pins", "/files", "/details")]
    answers = [site.get(path) for path in [*LISTS, *places, "/dm/d1", "/people/u2", "/api/teamchat/workspace"]]
    answers += [site.post("/channel/general/send", data={"content": "Hi", "thread_id": key}) for key in ("", "m1")]
    answers += [site.post("/message/m1", data={"command": command}) for command in ("react:eyes", "pin", "unread")]
    assert [str(answer.url) for answer in answers if answer.status_code >= 500] == []


def test_a_state_with_nothing_but_messages_has_their_channel(http, make_world, stored):
    world = make_world({"teamchat": {"messages": {"ops": [{"content": "Deploy at noon"}]}}})
    site = http(world, "chat")
    assert "Deploy at noon" in site.get("/channel/ops").text
    site.post("/api/teamchat/message", json={"conversation_id": "ops", "content": "Done"}).raise_for_status()
    assert [one["content"] for one in stored(world)["messages"]["ops"]] == ["Deploy at noon", "Done"]
    with pytest.raises(ClientError, match=r"teamchat\.messages\.ops"):
        make_world({"teamchat": {"messages": {"ops": "x"}}})


def test_upstreams_harness_puts_a_state_whose_timed_messages_arrive(client, document):
    host = f"teamchat.mocksites.localhost:{httpx.URL(client.url).port}"
    timed = {"arrive_after_s": 1200, "conversation_id": "d9", "conversation_type": "dm", "messageId": "m9"}
    with httpx.Client(base_url=client.url, headers={"Host": host}, trust_env=False) as harness:
        first = harness.get("/api/state")
        harness.headers["Cookie"] = "; ".join(one.partition(";")[0] for one in first.headers.get_list("set-cookie"))
        assert "general" in first.json()["state"]["data"]["teamchat"]["messages"]
        wrong = harness.put("/api/state", json={"data": {**document, "time_data": [{"content": "Where?"}]}})
        assert wrong.status_code == 422 and "time_data[0]" in wrong.text
        data = {**deepcopy(document), "time_data": [{**timed, "senderId": "u3", "content": "Make that 1 pm"}]}
        assert harness.put("/api/state", json={"data": data}).json()["state"]["data"] == document
        sending = {"conversation_id": "general", "conversation_type": "channel", "content": "Hello"}
        harness.post("/api/teamchat/message", json=sending).raise_for_status()
        client.world(first.json()["user_id"]).advance("21m")
        messages = harness.get("/api/teamchat/workspace").json()["teamchat"]["messages"]
    assert (messages["general"][-1]["content"], messages["d9"][0]["messageId"]) == ("Hello", "m9")


@pytest.mark.parametrize("variant", [*range(18), 2**31 - 1])
def test_the_company_seed_agrees_with_its_firm(variant):
    firm, teamchat = company(variant), installed_sites()["chat"].recipe("company")(variant).data["teamchat"]
    assert [(one["fullName"], one["email"]) for one in teamchat["users"]] == [(p.name, p.email) for p in firm.staff]
    assert teamchat["currentUser"]["userId"] == firm.user.username
    text = {key: " ".join(one["content"] for one in group) for key, group in teamchat["messages"].items()}
    assert all(f"`{bill.number}`" in text["finance"] for bill in firm.bills)
    assert all(project.repository in text[f"proj-{project.key}"] for project in firm.projects)
    for place in teamchat["channels"]:
        messages = teamchat["messages"][place["channelId"]]
        assert {one["senderId"] for one in messages} <= {"", *place["members"]}
        assert all(one["timestamp"] < "2026-03-02T09" and "{" not in one["content"] for one in messages)
