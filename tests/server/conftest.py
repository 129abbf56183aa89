import httpx
import pytest

MAILBOX = {
    "user": {"userId": "u1", "username": "Mira Okafor", "email": "mira@larkfield.example", "avatar": ""},
    "emails": [{"id": "e1", "threadId": "t1", "subject": "Quote", "folder": "inbox", "starred": False}],
    "labels": [],
    "drafts": [],
}


@pytest.fixture
def mailbox():
    return MAILBOX


@pytest.fixture
def world(client):
    return client.create({"clock": {"mode": "manual"}, "sites": {"mail": {"data": MAILBOX}}})


@pytest.fixture
def ask(server):
    """One request to a site's host, with only the cookies that it is given."""
    with httpx.Client(trust_env=False, verify=False, timeout=60) as connection:

        def ask(method, path, *, cookies=None, host="mailhub.mocksites.localhost", on=server, headers=None, **options):
            connection.cookies.clear()
            sent = {"Host": host, **(headers or {})}
            if cookies:
                sent["Cookie"] = "; ".join(f"{name}={value}" for name, value in cookies.items())
            answer = connection.request(method, on.url + path, headers=sent, **options)
            answer.given = dict(line.partition(";")[0].split("=", 1) for line in answer.headers.get_list("set-cookie"))
            return answer

        yield ask
