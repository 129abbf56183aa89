"""The library of files."""

from typing import Annotated

from mocksites.kit import Refusal, Upload, Writer, action, asking, format_time
from mocksites.sites.crm import editing
from mocksites.sites.crm.items import my_id
from mocksites.sites.crm.records import File
from mocksites.sites.crm.state import FILES


@action()
def add_file(world: Writer, file: Annotated[Upload, asking("Choose a file.")], related_to: str = "") -> File:
    """List one of the world's files, by its `filename` or its id, and with `related_to` put it on that record."""
    upload = world.files.get(file) or next((one for one in world.files if one["id"] == file), None)
    if upload is None:
        raise Refusal("There is no such upload.", status=404)
    record = {"fileId": upload["id"], **{name: upload[name] for name in ("name", "type", "size", "url")}}
    record |= {"ownerId": my_id(world), "uploadDate": format_time(world.now)}
    return world[FILES].add(record | (editing.related(world, related_to) if related_to else {}))


@action()
def delete_file(world: Writer, file_id: str) -> File:
    """Take a file out of the library."""
    world[FILES].require(file_id, "That file is no longer there.")
    return world[FILES].delete(file_id)
