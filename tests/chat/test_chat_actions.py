from random import Random

import pytest

from mocksites import ClientError
from mocksites.tasks import company


def test_a_message_is_stored_as_upstream_stores_it_and_the_rest_is_untouched(do, stored, document):
    sent = do("post", conversation_id="d1", content="Ask @Ana Ruiz or @jon, not @Ana, `@Ana Holt` or x@jon.example")
    assert (sent["mentions"], sent["addressees"]) == (["u3", "u2"], ["u3", "u2"])
    after, before = stored(), document["teamchat"]
    (message,) = after["messages"].pop("d1")
    assert "conversationId" not in message and message["timestamp"] == "2026-03-02T09:00:00.000000Z"
    assert after.pop("dms")[0]["lastMessage"] == message["content"]
    del before["messages"]["d1"], before["dms"]
    assert after == before


def test_a_reply_joins_the_thread_that_upstream_named_or_begins_one(do, stored):
    old = do("post", conversation_id="general", content="Fine", thread_id="m1")
    new = do("post", conversation_id="general", content="More", thread_id="m3")
    assert (old["threadId"], old["addressees"], new["threadId"]) == ("t1", ["u2", "u3"], "m3")
    threads = stored()["threads"]
    assert (threads["t1"]["replies"], threads["m3"]["replies"]) == (["m2", old["messageId"]], [new["messageId"]])


@pytest.mark.parametrize(
    ("action", "args", "words"),
    [
        ("post", {"conversation_id": "ops", "content": "x"}, "Join #ops"),
        ("post", {"conversation_id": "board", "content": "x"}, "private"),
        ("post", {"conversation_id": "d2", "content": "x"}, "private"),
        ("post", {"conversation_id": "general", "content": " "}, "Write a message"),
        ("post", {"conversation_id": "general", "content": "x" * 10_001}, "10,000"),
        ("post", {"conversation_id": "general", "content": "x", "thread_id": "m5"}, "no such thread"),
        ("post", {"conversation_id": "general", "files": ["none.txt"]}, "no file"),
        ("edit", {"message_id": "m1", "content": "x"}, "your own"),
        ("delete", {"message_id": "m1"}, "your own"),
        ("save", {"message_id": "m6"}, "no such message"),
        ("react", {"message_id": "m1", "emoji": "unicorn"}, "no emoji"),
        ("join", {"channel_id": "board"}, "private"),
        ("leave", {"channel_id": "general"}, "Nobody"),
        ("archive_channel", {"channel_id": "ops"}, "Only Jon Vale"),
        ("create_channel", {"name": "#Board"}, "already"),
        ("create_channel", {"name": "a/b"}, "only letters"),
        ("open_dm", {"user_ids": ["u9"]}, "nobody"),
        ("schedule", {"conversation_id": "d1", "content": "x", "day": "2026-03-02", "time": "09:00"}, "to come"),
    ],
)
def test_what_the_rules_forbid_is_refused_with_its_reason(do, stored, document, action, args, words):
    with pytest.raises(ClientError, match=words):
        do(action, **args)
    assert stored() == document["teamchat"]


def test_a_deleted_message_leaves_a_note_only_if_it_has_replies(do, deliver, stored):
    do("pin", message_id="m3")
    deliver("Thanks", threadId="m3")
    do("delete", message_id="m3")
    do("delete", message_id=do("post", conversation_id="general", content="Oops")["messageId"])
    assert [one["content"] for one in stored()["messages"]["general"][2:]] == ["", "Thanks"]
    assert stored()["channels"][0]["pinnedMessages"] == []


def test_a_scheduled_message_goes_once_at_its_latest_time_unless_it_is_deleted(world, do, stored):
    when = {"conversation_id": "d1", "day": "2026-03-02", "time": "10:00"}
    kept, dropped = (do("schedule", content=text, **when)["scheduledId"] for text in ("Early", "Never"))
    do("unschedule", scheduled_id=dropped)
    do("reschedule", scheduled_id=kept, day="2026-03-02", time="11:00", content="Late")
    world.advance("119m")
    assert stored()["messages"]["d1"] == []
    world.advance("5h")
    assert [(one["content"], one["timestamp"][11:16]) for one in stored()["messages"]["d1"]] == [("Late", "11:00")]
    assert stored()["scheduledMessages"] == []


def test_the_same_people_have_one_direct_conversation(do):
    assert do("open_dm", user_ids=["u2"])["dmId"] == "d1"
    assert do("open_dm", user_ids=["u3", "u2"])["dmId"] == do("open_dm", user_ids=["u2", "u1", "u3"])["dmId"]


def test_an_app_posts_only_in_a_channel_that_there_is(world, stored):
    for channel in ("nowhere", "d1", "Board"):
        world.act("chat.announce", {"app": "Desk", "channel": channel, "text": "News"})
    messages = stored()["messages"]
    assert [key for key in messages for one in messages[key] if one.get("app") == "Desk"] == ["board"]


@pytest.mark.parametrize("seed", range(3))
def test_marks_agree_with_a_model_after_any_sequence(world, do, deliver, stored, seed):
    chance, theirs, unread, reacted, pinned, saved = Random(seed), [], set(), set(), set(), {"m4"}
    for _ in range(60):
        deed, key = chance.choice("aaaprudeis") if theirs else "a", chance.choice(theirs or [""])
        on = chance.random() < 0.6
        if deed == "a":
            theirs.append(deliver("News", "d1"))
            unread.add(theirs[-1])
        elif deed in "pr":
            do("post", conversation_id="d1", content="Mine") if deed == "p" else do("mark_read", conversation_id="d1")
            unread.clear()
        elif deed == "u":
            do("mark_unread", message_id=key)
            unread = set(theirs[theirs.index(key) :])
        elif deed == "d":
            world.act("chat.delete", {"message_id": key}, user="u2")
            for held in (theirs, unread, reacted, pinned):
                key in held and held.remove(key)
        else:
            action, flag, held = {"e": ("react", "on", reacted), "i": ("pin", "pinned", pinned)}.get(
                deed, ("save", "saved", saved)
            )
            do(action, message_id=key, **{flag: on}, **({"emoji": ":+1:"} if deed == "e" else {}))
            held.add(key) if on else held.discard(key)
        state = stored()
        assert state["dms"][0].get("unreadCount", 0) == len(unread)
        assert sorted(state["dms"][0].get("pinnedMessages", [])) == sorted(pinned)
        assert sorted(state["bookmarkedMessages"]) == sorted(saved)
        found = {one["messageId"]: one["reactions"] for one in state["messages"]["d1"] if one["reactions"]}
        assert found == {key: [{"emoji": "👍", "users": ["u1"]}] for key in reacted}


@pytest.mark.parametrize(("first", "last", "status"), [("2", "4", "passed"), ("4", "2", "failed")])
def test_a_verdict_reads_an_edited_message_as_it_was_left(world, do, first, last, status):
    sent = do("post", conversation_id="d1", content=f"Room {first}")
    do("edit", message_id=sent["messageId"], content=f"Room {last}")
    where = {"conversationId": "d1", "content": {"states": {"number": 4}}}
    assert world.grade(expect={"created": {"site": "chat", "table": "messages", "where": where}})["status"] == status


def test_a_deleted_message_earns_nothing_and_may_be_sent_again(world, do):
    created = {"site": "chat", "table": "messages", "where": {"content": {"states": {"number": 4}}}}
    do("delete", message_id=do("post", conversation_id="d1", content="Room 4")["messageId"])
    assert world.grade(expect={"created": created})["score"] == 0
    do("post", conversation_id="d1", content="Room 4")
    assert world.grade(expect={"created": created}, allow=[{"courtesies": True}])["status"] == "passed"


def test_the_forge_posts_to_a_channel_once_a_project_names_one(client, http):
    world = client.create({"clock": {"mode": "manual"}, "seed": "company", "variant": 1})
    projects = world.state("gitlab")["data"]["projects"]
    project = next(one for one in projects if one["path_with_namespace"] == company(1).projects[2].repository)
    path, forge = f"/{project['path_with_namespace']}", http(world, "gitlab")

    def posted_after(title, **fields):
        world.act("gitlab.create_issue", {"project_id": project["id"], "title": title, **fields}, actor="agent")
        return world.query("chat", "$.teamchat.messages.random[?@.app == 'Branchyard'].content")

    assert posted_after("Unheard") == []
    assert forge.post(f"{path}/-/settings/chat", data={"_form": "chat", "channel": "a b"}).status_code in (400, 422)
    page = forge.post(f"{path}/-/settings/chat", data={"channel": "#Random", "events": ["", "issue"]})
    assert "Notifications go to #random." in page.text
    assert posted_after("Hush", confidential=True) == []
    (text,) = posted_after("Heard ](x)")
    assert "opened issue [#" in text and "](x)" not in text
    assert f"{path}/-/issues/" in http(world, "chat").get("/channel/random").text
    forge.post(f"{path}/-/settings/chat", data={"channel": "random", "events": ["", "push"]})
    assert posted_after("Unchosen") == [text]


def test_a_channel_is_as_old_as_its_oldest_message(do, deliver, stored):
    do("create_channel", name="parking")
    for day in ("24", "20", "26"):
        deliver("Earlier", "parking", timestamp=f"2026-02-{day}T12:00:00Z")
    assert stored()["channels"][-1]["createdAt"] == "2026-02-20T12:00:00Z"


def test_the_calendar_and_the_forges_other_events_reach_a_channel(client, http):
    world = client.create({"clock": {"mode": "manual"}, "seed": "company", "variant": 1})
    path = company(1).projects[2].repository
    [project] = world.query("gitlab", f"$.projects[?@.path_with_namespace == '{path}']")
    fields = {"channel": "random", "events": ["", "push", "merge_request", "note"]}
    http(world, "gitlab").post(f"/{path}/-/settings/chat", data=fields)
    branch = {"project_id": project["id"], "branch": "drill", "start_branch": "main", "commit_message": "Plan [a](b)"}
    world.act("gitlab.create_commit", branch | {"actions": [{"action": "create", "file_path": "a.md", "content": "A"}]})
    asked = {"project_id": project["id"], "source_branch": "drill", "target_branch": "main", "title": "Drill"}
    request = world.act("gitlab.create_merge_request", asked)["result"]
    note = {"noteable_type": "MergeRequest", "noteable_id": request["iid"], "body": "Good."}
    world.act("gitlab.create_note", {"project_id": project["id"], **note})
    firms = world.query("calendar", f'$.calendars[?@.name == "{company(1).name}"].id')[0]
    world.act("calendar.change_calendar", {"calendar_id": firms, "channel": "#random"})
    world.act("calendar.create_event", {"title": "Fire drill", "start": "2026-03-03T10:00", "calendar_id": firms})
    posts = world.query("chat", "$.teamchat.messages.random[?@.app].content")[-4:]
    wanted = ["`drill`: [Plan  a (b)](", "opened merge request", "commented on merge request", "event: *Fire drill*"]
    assert [words in post for words, post in zip(wanted, posts, strict=True)] == [True] * 4, posts
