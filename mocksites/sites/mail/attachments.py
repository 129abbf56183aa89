"""How a message names its attachments."""

from mocksites.kit import Attachment, Record, media_type
from mocksites.sites.mail.wording import FORMATS


def upload_record(file: Record) -> dict[str, str]:
    """How a message names one of the world's files."""
    size = FORMATS.size(file["size"])
    return {"id": file["id"], "name": file["name"], "size": size, "type": media_type(file["name"]), "url": file["url"]}


def inline_record(name: str, content: bytes) -> dict[str, str]:
    """An attachment that carries its own content, in a `data:` URL."""
    return dict(Attachment.inline(name, content).record)
