"""Packs: the form in which git objects are stored as blobs and sent over the wire.

dulwich's own reader inflates whatever a pack declares, and its writer's bytes depend on the zlib build. Here the
reader works within limits and the writer is deterministic, because a pack's digest is part of a world's state.
"""

import hashlib
import struct
import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from dulwich.errors import ApplyDeltaError
from dulwich.pack import apply_delta

from mocksites.sites.gitlab.git.errors import GitError
from mocksites.sites.gitlab.git.objects import KIND_NAMES, RawObject

MAX_OBJECTS = 200_000
MAX_UNPACKED_BYTES = 128 * 2**20

_OFFSET_DELTA, _SHA_DELTA = 6, 7
_BLOCK = 0xFFFF
_MAX_JOINED_WEIGHT = 32 * 2**20


class Pack:
    """The objects of one pack by SHA, with a memo of those already parsed."""

    def __init__(self, objects: dict[str, RawObject]) -> None:
        self.objects = objects
        self.parsed: dict[str, Any] = {}
        # Parsed commits and trees take several times the room of their bytes.
        self.weight = sum(len(raw.body) + 1000 for raw in objects.values())


def packs_to_join(packs: Sequence[Pack]) -> int:
    """How many of the newest packs to make into one.

    A pack joins only those that weigh about as much together, so no object is rewritten more than a few times.
    """
    weight = 0
    for count, pack in enumerate(reversed(packs)):
        if weight + pack.weight > _MAX_JOINED_WEIGHT or (count >= 8 and pack.weight > 2 * weight):
            return count
        weight += pack.weight
    return len(packs)


def write_pack(
    objects: Mapping[str, RawObject], *, earlier: Mapping[str, str] | None = None, compress: bool = False
) -> bytes:
    """A self-contained pack of `objects`. Without `compress`, the same objects give the same bytes everywhere.

    `earlier` names, for some objects, a previous version against which to store them as a delta.
    """
    deflate = (lambda body: zlib.compress(body, 1)) if compress else _store
    parts = [struct.pack(">4sII", b"PACK", 2, len(objects))]
    written: set[str] = set()
    for sha, (kind, body) in objects.items():
        base = earlier.get(sha) if earlier else None
        if base in written and len(delta := _delta(objects[base].body, body)) + 20 < len(body):
            parts += [_entry_header(_SHA_DELTA, len(delta)), bytes.fromhex(base), deflate(delta)]
        else:
            parts += [_entry_header(kind, len(body)), deflate(body)]
        written.add(sha)
    content = b"".join(parts)
    return content + hashlib.sha1(content, usedforsecurity=False).digest()


def read_pack(data: bytes) -> Pack:
    """Unpack a self-contained pack. Raises GitError if it is damaged, thin, or too large once unpacked."""
    if len(data) < 32 or data[:8] != b"PACK\0\0\0\2":
        raise GitError("The data is not a git pack")
    content = memoryview(data)[:-20]
    if hashlib.sha1(content, usedforsecurity=False).digest() != data[-20:]:
        raise GitError("The pack's checksum does not match")
    count = int.from_bytes(data[8:12])
    if count > MAX_OBJECTS:
        raise GitError(f"The pack holds more than the limit of {MAX_OBJECTS:,} objects")
    try:
        return Pack(_PackReader(content).read(count))
    except (IndexError, zlib.error, ApplyDeltaError) as error:
        raise GitError("The pack is damaged") from error


class _PackReader:
    def __init__(self, content: memoryview) -> None:
        self.content = content
        self.position = 12
        self.allowance = MAX_UNPACKED_BYTES

    def read(self, count: int) -> dict[str, RawObject]:
        ready: list[tuple[int, RawObject]] = []
        # Deltas by their base, which is an offset or a SHA and may come later in the pack.
        waiting: dict[int | str, list[tuple[int, bytes]]] = defaultdict(list)
        for _ in range(count):
            offset = self.position
            kind, size = self._header()
            if kind in KIND_NAMES:
                ready.append((offset, RawObject(kind, self._inflate(size))))
            elif kind in (_OFFSET_DELTA, _SHA_DELTA):
                base = offset - self._distance() if kind == _OFFSET_DELTA else self._sha()
                waiting[base].append((offset, self._inflate(size)))
            else:
                raise GitError("The pack holds an object of an unknown type")

        objects: dict[str, RawObject] = {}
        while ready:
            offset, raw = ready.pop()
            sha = raw.sha
            objects[sha] = raw
            for delta_offset, delta in waiting.pop(offset, []) + waiting.pop(sha, []):
                self._spend(_delta_result_size(delta))
                ready.append((delta_offset, RawObject(raw.kind, b"".join(apply_delta(raw.body, delta)))))
        if waiting:
            raise GitError("The pack refers to objects outside itself; push with --no-thin")
        return objects

    def _byte(self) -> int:
        self.position += 1
        return self.content[self.position - 1]

    def _header(self) -> tuple[int, int]:
        byte = self._byte()
        kind, size, shift = (byte >> 4) & 7, byte & 15, 4
        while byte & 0x80 and shift < 64:
            byte = self._byte()
            size |= (byte & 0x7F) << shift
            shift += 7
        return kind, size

    def _distance(self) -> int:
        byte = self._byte()
        distance = byte & 0x7F
        while byte & 0x80 and distance < len(self.content):
            byte = self._byte()
            distance = ((distance + 1) << 7) | (byte & 0x7F)
        return distance

    def _sha(self) -> str:
        self.position += 20
        return self.content[self.position - 20 : self.position].hex()

    def _spend(self, size: int) -> None:
        self.allowance -= size
        if self.allowance < 0:
            raise GitError(f"The pack unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**20} MB")

    def _inflate(self, size: int) -> bytes:
        self._spend(size)
        stream = zlib.decompressobj()
        body = bytearray()
        while not stream.eof:
            chunk = self.content[self.position : self.position + size + 64]
            body += stream.decompress(chunk, size + 1 - len(body))
            if not chunk or len(body) > size:
                raise GitError("The pack is damaged")
            self.position += len(chunk) - len(stream.unused_data)
        if len(body) != size:
            raise GitError("The pack is damaged")
        return bytes(body)


def _delta_result_size(delta: bytes) -> int:
    position = 0
    for _ in ("base", "result"):
        size = 0
        for shift in range(0, 64, 7):
            size |= (delta[position] & 0x7F) << shift
            position += 1
            if not delta[position - 1] & 0x80:
                break
        else:
            raise GitError("The pack is damaged")
    return size


def _varint(number: int) -> bytes:
    encoded = bytearray()
    while number > 0x7F:
        encoded.append(number & 0x7F | 0x80)
        number >>= 7
    return bytes([*encoded, number])


def _entry_header(kind: int, size: int) -> bytes:
    first = kind << 4 | size & 15
    return bytes([first | 0x80]) + _varint(size >> 4) if size > 15 else bytes([first])


def _store(body: bytes) -> bytes:
    """A zlib stream of uncompressed blocks."""
    parts = [b"\x78\x01"]
    for start in range(0, len(body) or 1, _BLOCK):
        block = body[start : start + _BLOCK]
        parts += [struct.pack("<?HH", start + _BLOCK >= len(body), len(block), len(block) ^ 0xFFFF), block]
    return b"".join([*parts, zlib.adler32(body).to_bytes(4)])


def _delta(base: bytes, body: bytes) -> bytes:
    """A delta that copies the start and the end which two versions share, and spells out the middle."""
    shorter = min(len(base), len(body))
    head = _shared_length(base[:shorter], body[:shorter])
    tail = _shared_length(base[::-1][: shorter - head], body[::-1][: shorter - head])
    middle = body[head : len(body) - tail]
    pieces = (middle[start : start + 127] for start in range(0, len(middle), 127))
    inserts = b"".join(bytes([len(piece)]) + piece for piece in pieces)
    return _varint(len(base)) + _varint(len(body)) + _copy(0, head) + inserts + _copy(len(base) - tail, tail)


def _shared_length(one: bytes, other: bytes) -> int:
    difference = int.from_bytes(one) ^ int.from_bytes(other)
    return len(one) - (difference.bit_length() + 7) // 8


def _copy(offset: int, length: int) -> bytes:
    steps = range(0, length, _BLOCK)
    return b"".join(struct.pack("<BIH", 0xBF, offset + done, min(_BLOCK, length - done)) for done in steps)
