import base64
import io
import os
import re
import subprocess
import sys
from datetime import datetime
from xml.etree import ElementTree

import openpyxl
import pypdf
import pytest

from mocksites.kit import SEED_TIME
from mocksites.seeds.mail import default


def test_a_variant_has_the_same_bytes_under_any_hash_seed():
    program = "import json; from mocksites.seeds.mail import default; print(json.dumps(default(3).data))"
    outputs = {
        subprocess.check_output([sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in ("1", "2")
    }
    assert len(outputs) == 1 and default(3).data != default(4).data


@pytest.mark.parametrize("variant", range(0, 40, 8))
def test_the_mail_is_all_in_the_past_and_fully_written(variant):
    data = default(variant).data
    emails, labels = data["emails"], {label["id"] for label in data["labels"]}
    assert len({email["id"] for email in emails}) == len(emails) > 200
    for email in emails:
        assert datetime.fromisoformat(email["timestamp"]) < SEED_TIME
        assert set(email["labels"]) <= labels and email["from"]["email"].endswith(".example")
        assert not re.search(r"[{}]", email["subject"] + email["body"])


def test_every_attachment_opens():
    readers = {
        "pdf": lambda content: pypdf.PdfReader(io.BytesIO(content), strict=True).pages[0].extract_text(),
        "xlsx": lambda content: openpyxl.load_workbook(io.BytesIO(content)).active["A1"].value,
        "svg": lambda content: "".join(ElementTree.fromstring(content).itertext()),
        "csv": bytes.decode,
        "ics": bytes.decode,
    }
    files = [file for email in default(0).data["emails"] for file in email["attachments"]]
    assert {file["name"].rpartition(".")[2] for file in files} == set(readers)
    for file in files:
        assert readers[file["name"].rpartition(".")[2]](base64.b64decode(file["url"].partition(",")[2])).strip()
