"""A dataset as Parquet, laid out as Hugging Face's `datasets` finds it.

A row is a step, since `datasets` decodes all the pictures of a row at once, and a long episode's take a gigabyte.
"""

from __future__ import annotations

import json
import shutil
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq
import yaml

from mocksites.episodes.dataset.rows import Row
from mocksites.episodes.dataset.shelf import Shelf

_GROUP_STEPS = 100
_SHARD_BYTES = 500 * 2**20
_TEXTS = pa.list_(pa.string())
_COLUMNS = {
    "episode": pa.string(),
    "step": pa.int32(),
    "step_count": pa.int32(),
    **dict.fromkeys(("task", "instruction", "closing", "release", "role", "name", "agent"), pa.string()),
    "variant": pa.int64(),
    "replayed": pa.bool_(),
    **dict.fromkeys(("difficulty", "ending", "status"), pa.string()),
    **dict.fromkeys(("score", "episode_reward"), pa.float64()),
    **dict.fromkeys(("tags", "sites", "failed_checks", "violations"), _TEXTS),
    **dict.fromkeys(("collateral", "tampering"), pa.bool_()),
    "screenshot": pa.struct({"bytes": pa.binary(), "path": pa.string()}),
    **dict.fromkeys(("tree", "url", "action", "note", "error"), pa.string()),
    "messages": _TEXTS,
    "box": pa.list_(pa.int32()),
    "reward": pa.float64(),
}
# The other columns' features follow from their types.
_FEATURES = {"info": {"features": {"screenshot": {"_type": "Image"}}}}
_SCHEMA = pa.schema(_COLUMNS, metadata={"huggingface": json.dumps(_FEATURES)})
_CARD = """\
# Episodes on mock websites

Written by `mocksites export dataset`. A row is one step: the screenshot and the tree before an action, and that
action as JSON. `role` tells solutions from near misses and agents' episodes, and `status` is their verdict.
"""


def write_parquet(shelf: Shelf) -> None:
    """Write `data/` and the card anew, holding only a group of steps at a time."""
    shutil.rmtree(draft := shelf.out / ".data.part", ignore_errors=True)
    draft.mkdir()
    splits = [split for split in ("train", "test") if _write_split(shelf, split, draft)]
    shutil.rmtree(shelf.out / "data", ignore_errors=True)
    draft.rename(shelf.out / "data")
    files = [{"split": split, "path": f"data/{split}-*.parquet"} for split in splits]
    header = yaml.safe_dump({"configs": [{"config_name": "default", "data_files": files}]})
    (shelf.out / "README.md").write_text(f"---\n{header}---\n\n{_CARD}", encoding="utf-8")


def _write_split(shelf: Shelf, split: str, folder: Path) -> int:
    """Gives the number of files. A task of no split is for training."""
    steps = (step for row in shelf.rows() if (row.split or "train") == split for step in _steps_of(row, shelf.out))
    shards, group = 0, list(islice(steps, _GROUP_STEPS))
    while group:
        file = folder / f"{split}-{shards:05}.parquet"
        with pq.ParquetWriter(file, _SCHEMA, compression="zstd") as writer:
            while group and file.stat().st_size < _SHARD_BYTES:
                writer.write_table(pa.Table.from_pylist(group, _SCHEMA))
                group = list(islice(steps, _GROUP_STEPS))
        shards += 1
    return shards


def _steps_of(row: Row, out: Path) -> Iterator[dict[str, Any]]:
    about = msgspec.structs.asdict(row) | msgspec.structs.asdict(row.verdict)
    about |= {"episode": row.id, "step_count": len(row.steps), "episode_reward": row.verdict.reward}
    for number, step in enumerate(row.steps):
        picture = step.screenshot and {"bytes": (out / step.screenshot).read_bytes(), "path": step.screenshot}
        action = json.dumps(step.action, ensure_ascii=False)
        yield about | msgspec.structs.asdict(step) | {"step": number, "screenshot": picture, "action": action}
