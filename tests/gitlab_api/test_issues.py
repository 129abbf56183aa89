"""Issues, what is said in them, and what organises them."""


def titles(found):
    return [each.title for each in found]


def test_an_issue_is_edited_cleared_and_closed(project, person):
    ana, milestone = person("ana", project), project.milestones.create({"title": "Spring"})
    details = {"assignee_id": ana.id, "milestone_id": milestone.id, "due_date": "2026-04-01T12:00:00Z"}
    issue = project.issues.create({"title": "Oars", "labels": ["new label"], **details})
    assert (issue.assignee["username"], issue.milestone["title"], issue.due_date) == ("ana", "Spring", "2026-04-01")
    assert [each.name for each in project.labels.list()] == ["new label"]
    issue.assignee_id, issue.milestone_id, issue.due_date, issue.labels = None, None, None, []
    issue.state_event, issue.weight = "close", 3
    issue.save()
    assert (issue.assignee, issue.milestone, issue.due_date, issue.labels) == (None, None, None, [])
    assert (issue.state, issue.attributes["closed_by"]["username"]) == ("closed", "root")
    assert [(each.action, each.label["name"]) for each in issue.resourcelabelevents.list()] == [
        ("add", "new label"),
        ("remove", "new label"),
    ]
    assert [each.action for each in issue.resourcemilestoneevents.list()] == ["add", "remove"]
    assert [each.state for each in issue.resourcestateevents.list()] == ["closed"]
    assert [each.weight for each in issue.resource_weight_events.list()] == [3]


def test_filters_narrow_the_list(gl, group, project, person, world):
    ana = person("ana", project)
    project.issues.create({"title": "Oars", "labels": "bug,wood", "assignee_ids": [ana.id]})
    world.advance("2h")
    project.issues.create({"title": "Sails", "description": "Torn near the oars", "labels": "bug"})
    ana.projects.get(project.id).issues.create({"title": "Anchor", "due_date": "2026-01-01"})
    project.issues.update(2, {"state_event": "close"})
    for expected, query in (
        (["Anchor", "Sails", "Oars"], {}),
        (["Anchor", "Oars"], {"state": "opened"}),
        (["Oars"], {"labels": "bug,wood"}),
        (["Anchor"], {"labels": "None"}),
        (["Oars"], {"assignee_id": "Any"}),
        (["Oars"], {"assignee_username": "ANA"}),
        (["Anchor"], {"author_id": ana.id}),
        (["Anchor"], {"due_date": "overdue"}),
        (["Sails", "Oars"], {"search": "oars"}),
        (["Oars"], {"search": "oars", "in": "title"}),
        (["Anchor", "Sails"], {"not": {"labels": "wood"}}),
        (["Oars"], {"created_before": "2026-03-02T11:30:00+01:00"}),
        (["Anchor", "Oars"], {"iids": [1, 3], "order_by": "title", "sort": "asc"}),
    ):
        assert titles(project.issues.list(**query)) == titles(group.issues.list(**query)) == expected, query
    assert titles(ana.issues.list()) == ["Anchor"]
    assert titles(ana.issues.list(scope="assigned_to_me")) == ["Oars"]
    assert gl.issues.get(1).title == "Oars"
    assert project.issues_statistics.get().statistics["counts"] == {"all": 3, "closed": 1, "opened": 2}


def test_confidential_issues_and_internal_notes_are_hidden_from_guests(project, person, refused):
    secret, plain = (
        project.issues.create({"title": "Secret", "confidential": True}),
        project.issues.create({"title": "Plain"}),
    )
    note = plain.notes.create({"body": "Between us", "internal": True})
    plain.links.create({"target_project_id": project.id, "target_issue_iid": secret.iid})
    seen = person("ana", project, 10).projects.get(project.id)
    assert titles(seen.issues.list()) == ["Plain"]
    assert seen.issues.get(2).links.list() == []
    assert seen.issues.get(2).user_notes_count == 0
    with refused(404):
        seen.issues.get(2).notes.get(note.id)
    with refused(404):
        seen.issues.get(1)


def test_notes_threads_and_emoji(project, person, refused):
    issue, other = project.issues.create({"title": "Oars"}), project.issues.create({"title": "Other"})
    note = issue.notes.create({"body": "First"})
    note.body = "First, edited"
    note.save()
    thread = issue.discussions.create({"body": "Why?"})
    hers = person("ana", project).projects.get(project.id).issues.get(1)
    reply = hers.discussions.get(thread.id).notes.create({"body": "Because"})
    assert [each.body for each in issue.notes.list(sort="asc")] == ["First, edited", "Why?", "Because"]
    assert [len(each.attributes["notes"]) for each in issue.discussions.list()] == [1, 2]
    assert [each["username"] for each in issue.participants()] == ["root", "ana"]
    with refused(403):
        hers.notes.delete(note.id)
    with refused(404):
        other.notes.delete(note.id)
    reply.delete()
    award = issue.awardemojis.create({"name": "thumbsup"})
    note.awardemojis.create({"name": "tada"})
    assert (project.issues.get(1).upvotes, [each.name for each in note.awardemojis.list()]) == (1, ["tada"])
    award.delete()
    assert issue.awardemojis.list() == []


def test_links_moves_and_time(gl, project):
    first, second = project.issues.create({"title": "First"}), project.issues.create({"title": "Second"})
    first.links.create({"target_project_id": project.id, "target_issue_iid": 2, "link_type": "blocks"})
    (link,) = second.links.list()
    assert (link.title, link.link_type) == ("First", "is_blocked_by")
    link.delete()
    assert first.links.list() == []
    first.time_estimate("1d 2h")
    assert first.add_spent_time("30m")["total_time_spent"] == 1800
    assert first.reset_spent_time()["total_time_spent"] == 0
    assert project.issues.get(1).time_stats()["human_time_estimate"] == "1d 2h"
    second.move(gl.projects.create({"name": "Other"}).id)
    assert (second.references["full"], project.issues.get(2).state) == ("root/other#1", "closed")


def test_todos_and_subscriptions(project, person, refused):
    ana = person("ana", project)
    project.issues.create({"title": "Oars", "assignee_ids": [ana.id]})
    project.issues.create({"title": "Sails"}).notes.create({"body": "Ask @ana"})
    assert [(each.action_name, each.target["title"]) for each in ana.todos.list()] == [
        ("mentioned", "Sails"),
        ("assigned", "Oars"),
    ]
    ana.todos.list(action="assigned")[0].mark_as_done()
    issue = ana.projects.get(project.id).issues.get(2)
    issue.todo()
    with refused(304):
        issue.todo()
    ana.todos.mark_all_as_done()
    assert (ana.todos.list(), len(ana.todos.list(state="done"))) == ([], 3)
    issue.subscribe()
    assert issue.subscribed
    with refused(304):
        issue.subscribe()


def test_labels_are_renamed_counted_and_promoted(group, project):
    label = project.labels.create({"name": "a/b 🐢", "color": "#fff"})
    project.issues.create({"title": "Oars", "labels": [label.name]})
    label.new_name = "slow"
    label.save()
    label.subscribe()
    assert (project.issues.get(1).labels, label.subscribed) == (["slow"], True)
    assert project.labels.list(with_counts=True)[0].open_issues_count == 1
    label.promote()
    assert not group.labels.get("slow").is_project_label
    assert project.labels.list(include_ancestor_groups=False) == []
    group.labels.delete("slow")
    assert project.issues.get(1).labels == []


def test_milestones_gather_issues_and_are_promoted(group, project):
    milestone = project.milestones.create({"title": "Spring", "due_date": "2026-03-01"})
    project.issues.create({"title": "Oars", "milestone_id": milestone.id})
    project.issues.create({"title": "Sails"})
    assert (titles(milestone.issues()), milestone.expired) == (["Oars"], True)
    milestone.promote()
    assert project.milestones.list() == []
    group.milestones.update(milestone.id, {"state_event": "close"})
    assert titles(group.milestones.list(state="closed")) == ["Spring"]
    assert titles(project.issues.list(milestone="Spring")) == ["Oars"]
    group.milestones.delete(milestone.id)
    assert project.issues.list(milestone="Any") == []


def test_boards_have_ordered_lists(group, project):
    for owner in (project, group):
        board = owner.boards.create({"name": "Work"})
        labels = [owner.labels.create({"name": f"{name} {owner.name}", "color": "red"}) for name in ("Doing", "Done")]
        doing, done = (board.lists.create({"label_id": label.id}) for label in labels)
        board.lists.update(done.id, {"position": 0})
        assert [each.id for each in board.lists.list()] == [done.id, doing.id]
        doing.delete()
        assert len(owner.boards.get(board.id).attributes["lists"]) == 1
        board.delete()
        assert owner.boards.list() == []
