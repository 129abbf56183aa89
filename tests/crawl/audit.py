"""What a browser finds wrong with a page."""

from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe

_RUN_AXE = """async () => {
    // Axe's time grows with the page, and a long list says nothing that its first rows do not.
    for (const parent of document.body.querySelectorAll(":has(> :nth-child(6))")) {
        const seen = {};
        for (const child of [...parent.children]) {
            const kind = `${child.tagName} ${child.className} ${child.childElementCount}`;
            seen[kind] = (seen[kind] ?? 0) + 1;
            const isRow = child.matches("li, tr, option, article, a, [class*=row], [class*=card]");
            if (isRow && seen[kind] > 3) child.remove();
        }
    }
    const grave = (item) => ["serious", "critical"].includes(item.impact);
    const rules = axe._audit.rules.filter((rule) => grave(rule) && rule.enabled && !rule.tags.includes("experimental"));
    const options = { runOnly: rules.map((rule) => rule.id), resultTypes: ["violations"], preload: false };
    const found = (await axe.run(document, options)).violations;

    const closed = [...document.querySelectorAll("details:not([open]), dialog:not([open])")];
    for (const element of closed) element.setAttribute("open", "");
    // Opened all at once they lie on top of one another, so colours cannot be judged.
    options.runOnly = options.runOnly.filter((id) => id !== "color-contrast");
    if (closed.length) found.push(...(await axe.run(closed, options)).violations);
    return found.map(({ id, nodes }) => `axe ${id}: ${nodes[0].html.slice(0, 160)} ${nodes[0].any[0]?.message ?? ""}`);
}"""


class Audit:
    """Opens pages in one tab, and notes console errors, requests to other hosts, and axe-core's serious findings.

    Among the last is any control without a name, also in a closed menu or dialog.
    """

    def __init__(self, page):
        self._page = page
        self._found = []
        self._host = None
        page.add_init_script(Axe().axe_script)
        page.on("console", lambda message: message.type == "error" and self._found.append(f"console: {message.text}"))
        page.on("pageerror", lambda error: self._found.append(f"script: {error}"))
        page.on("request", self._note_request)

    def _note_request(self, request):
        if urlsplit(request.url).hostname not in (None, self._host):
            self._found.append(f"outside request: {request.url}")

    def open(self, url):
        self._found, self._host = [], urlsplit(url).hostname
        self._page.goto(url)
        findings = self._page.evaluate(_RUN_AXE)
        return self._found + findings
