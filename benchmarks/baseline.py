"""What we are measured against: a store in the style of the faster kind that OSWorld's sites have.

One uvicorn process of FastAPI, each id's document in a dict, pydantic models for request and response, a request-id
middleware, and every write answering with the whole document. It keeps nothing on disk and checks no document.
"""

import uuid
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import Annotated, Any

from fastapi import Cookie, FastAPI, Request, Response
from pydantic import BaseModel, Field


def _now() -> datetime:
    return datetime.now(UTC)


class Meta(BaseModel):
    created_at: datetime = Field(default_factory=_now)
    updated_at: datetime = Field(default_factory=_now)
    version: int = 1
    type: str = "unrestricted"


class State(BaseModel):
    meta: Meta = Field(default_factory=Meta)
    data: dict[str, Any] = {}
    note: str | None = None


class Envelope(BaseModel):
    user_id: str
    state: State


class Update(BaseModel):
    updates: dict[str, Any]


class Mailbox(BaseModel):
    user_id: str
    mail: dict[str, Any]


app = FastAPI()
states: dict[str, State] = {}
UserId = Annotated[str, Cookie()]


@app.middleware("http")
async def add_request_id(request: Request, call_next: Callable[[Request], Awaitable[Response]]) -> Response:
    response = await call_next(request)
    response.headers["x-request-id"] = request.headers.get("x-request-id") or str(uuid.uuid4())
    return response


@app.get("/api/state")
async def get_state(user_id: UserId) -> Envelope:
    return Envelope(user_id=user_id, state=states.setdefault(user_id, State()))


@app.put("/api/state")
async def put_state(user_id: UserId, state: State) -> Envelope:
    states[user_id] = state
    return Envelope(user_id=user_id, state=state)


@app.patch("/api/mail/email/{email_id}")
async def update_email(user_id: UserId, email_id: str, body: Update) -> Mailbox:
    state = states[user_id]
    next(email for email in state.data["emails"] if email["id"] == email_id).update(body.updates)
    state.meta.version += 1
    state.meta.updated_at = _now()
    return Mailbox(user_id=user_id, mail=state.data)
