"""The licence picker's choices. Each writes a short notice that names the licence, not its full legal text."""

from __future__ import annotations

import re
import textwrap
from dataclasses import dataclass

# GitLab recognises a licence file at the top of a repository by these names.
LICENSE_FILE = re.compile(r"(licen[sc]e|copying)(\.(md|txt|rst))?", re.IGNORECASE)


@dataclass(frozen=True)
class License:
    spdx_id: str
    name: str
    heading: str
    url: str
    summary: str

    @property
    def key(self) -> str:
        return self.spdx_id.lower()

    def notice(self, holder: str, year: int) -> str:
        terms = f"This project is released under the {self.name}. {self.summary} The full terms are at:"
        paragraphs = [self.heading, f"Copyright (c) {year} {holder}", textwrap.fill(terms, 78), f"    {self.url}"]
        return "\n\n".join([*paragraphs, f"SPDX-License-Identifier: {self.spdx_id}\n"])


_CREDIT = "Anyone may use, change and share it if they keep this notice."
_COPYLEFT = "Whoever distributes it, changed or not, must offer the source under the same terms."

LICENSES = {
    each.key: each
    for each in (
        License("MIT", "MIT License", "MIT License", "https://opensource.org/license/mit", _CREDIT),
        License(
            "Apache-2.0",
            "Apache License 2.0",
            "Apache License\nVersion 2.0, January 2004",
            "http://www.apache.org/licenses/LICENSE-2.0",
            f"{_CREDIT} Contributors also grant a patent licence.",
        ),
        License(
            "GPL-3.0",
            "GNU General Public License v3.0",
            "GNU GENERAL PUBLIC LICENSE\nVersion 3, 29 June 2007",
            "https://www.gnu.org/licenses/gpl-3.0.html",
            _COPYLEFT,
        ),
        License(
            "GPL-2.0",
            "GNU General Public License v2.0",
            "GNU GENERAL PUBLIC LICENSE\nVersion 2, June 1991",
            "https://www.gnu.org/licenses/old-licenses/gpl-2.0.html",
            _COPYLEFT,
        ),
        License(
            "AGPL-3.0",
            "GNU Affero General Public License v3.0",
            "GNU AFFERO GENERAL PUBLIC LICENSE\nVersion 3, 19 November 2007",
            "https://www.gnu.org/licenses/agpl-3.0.html",
            f"{_COPYLEFT} So must whoever runs a changed version as a network service.",
        ),
        License(
            "LGPL-3.0",
            "GNU Lesser General Public License v3.0",
            "GNU LESSER GENERAL PUBLIC LICENSE\nVersion 3, 29 June 2007",
            "https://www.gnu.org/licenses/lgpl-3.0.html",
            f"{_COPYLEFT} Programs that only link to it may use other terms.",
        ),
        License(
            "MPL-2.0",
            "Mozilla Public License 2.0",
            "Mozilla Public License Version 2.0",
            "https://www.mozilla.org/MPL/2.0/",
            "Changes to its files stay under the same terms; other files need not.",
        ),
        License(
            "BSD-2-Clause",
            "BSD 2-Clause License",
            "BSD 2-Clause License",
            "https://opensource.org/license/bsd-2-clause",
            _CREDIT,
        ),
        License(
            "BSD-3-Clause",
            "BSD 3-Clause License",
            "BSD 3-Clause License",
            "https://opensource.org/license/bsd-3-clause",
            f"{_CREDIT} The authors' names may not be used to promote other products.",
        ),
        License("Unlicense", "Unlicense", "The Unlicense", "https://unlicense.org/", "It is in the public domain."),
    )
}


def recognise(text: str) -> License | None:
    """The licence that a file names in its heading or by its SPDX identifier."""
    opening = " ".join(text[:2000].lower().split())
    for each in LICENSES.values():
        names = (" ".join(each.heading.lower().split()), f"spdx-license-identifier: {each.key}", each.name.lower())
        if any(name in opening for name in names):
            return each
    return None
