"""The routes of OSWorld's `cloudcrm`, and what they write."""

import re

import httpx

LEAD = {
    "firstName": "Jon",
    "lastName": "Vale",
    "company": "Tern",
    "source": "Podcast",
    "city": "Austin",
    "employees": 9,
}
KEYS = "user users leads accounts contacts opportunities cases activities chatterPosts files dashboards following"


def test_the_harness_seeds_it_under_upstreams_name_and_reads_back_a_new_status(server):
    url = httpx.URL(server.url)
    with httpx.Client(
        base_url=url, headers={"Host": f"cloudcrm.mocksites.localhost:{url.port}"}, trust_env=False
    ) as http:
        http.get("/api/state")
        data = {"leads": [{"leadId": "lead-1", "status": "New", "extra": 1}], "other": {"kept": True}}
        assert http.put("/api/state", json={"data": data}).json()["state"]["data"] == data
        assert http.get("/").status_code == 200 and http.get("/api/state").json()["state"]["data"] == data
        answer = http.patch("/api/crm/leads/lead-1", json={"status": "Contacted"}).json()
        assert sorted(answer["workspace"]) == sorted(KEYS.split())
        after = http.get("/api/state").json()["state"]["data"]
    assert after["leads"][0].pop("modifiedDate").endswith("Z")
    assert (after["leads"], after["other"]) == ([{**data["leads"][0], "status": "Contacted"}], {"kept": True})


def test_a_conversion_writes_what_upstream_does(site):
    (lead,) = site.post("/api/crm/leads", json=LEAD).json()["workspace"]["leads"]
    assert re.fullmatch("lead_[0-9a-f]{32}", lead["leadId"]) and (lead["rating"], lead["revenue"], lead["zip"]) == (
        "Warm",
        0,
        "",
    )
    address = f"/api/crm/leads/{lead['leadId']}/convert"
    assert site.post(address, json={"createAccount": False}).status_code == 422
    made = site.post(address, json={"amount": 99.9}).json()["workspace"]
    (account,), (contact,), (deal,), (lead,) = (
        made[name] for name in ("accounts", "contacts", "opportunities", "leads")
    )
    assert (
        account.items()
        >= {
            "name": "Tern",
            "type": "Prospect",
            "billingCity": "Austin",
            "shippingCity": "Austin",
            "employees": 9,
        }.items()
    )
    assert (
        deal.items()
        >= {"name": "Tern - Opportunity", "amount": 99.9, "probability": 10, "leadSource": "Podcast"}.items()
    )
    assert deal["opportunityId"].startswith("opp_") and deal["closeDate"].startswith("2026-04-01")
    assert contact["accountId"] == deal["accountId"] == lead["convertedAccountId"] and lead["status"] == "Qualified"
    assert site.post(address).status_code == 409
    left = site.delete(f"/api/crm/accounts/{account['accountId']}").json()["workspace"]
    assert (left["accounts"], left["contacts"]) == ([], [contact])


def test_the_feed_files_dashboards_and_profile_write_what_upstream_does(site):
    def call(method, path, **body):
        answer = site.request(method, f"/api/crm/{path}", json=body)
        assert answer.status_code == 200, answer.text
        return answer.json()["workspace"]

    call("POST", "chatter-posts", content="First")
    workspace = call("POST", "chatter-posts", content="Second")
    key, me, other = (
        workspace["chatterPosts"][0]["postId"],
        workspace["user"]["userId"],
        workspace["users"][-1]["userId"],
    )
    for _ in range(2):
        call("PUT", f"chatter-posts/{key}/likes/me")
    post = call("POST", f"chatter-posts/{key}/comments", content="Yes")["chatterPosts"][0]
    assert (post["content"], post["likes"], post["likeCount"], post["commentCount"]) == ("Second", [me], 1, 1)
    assert (
        other in call("POST", f"following/{other}")["following"]
        and other not in call("DELETE", f"following/{other}")["following"]
    )
    workspace = call("PATCH", f"profile/{me}", title="Chief")
    assert workspace["user"]["title"] == workspace["users"][0]["title"] == "Chief"
    (upload,) = site.post("/api/files", files={"files": ("a.txt", b"abc")}).json()
    (file,) = call("POST", "file-records", uploadId=upload["id"])["files"]
    assert (file["fileId"], file["size"], file["url"]) == (upload["id"], 3, upload["url"])
    assert call("POST", "dashboards", name="Mine", chartType="pie")["dashboards"][0]["createdBy"] == me
    (event,) = call("POST", "activities", subject="Visit", type="event")["activities"]
    assert (event["status"], event["priority"]) == ("Scheduled", "Normal")
    assert site.post("/api/crm/chatter-posts", json={"content": "x" * 5001}).status_code == 422
    assert site.patch("/api/crm/cases/none", json={}).status_code == 404
