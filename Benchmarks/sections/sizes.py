"""The script that Chromium loads."""

import gzip
from collections.abc import Iterator

from playwright.sync_api import Browser, Response

from chromium import chromium, open_live
from load.server import Server
from plan import Plan
from report import Row, Table

MOST_SCRIPT = 9 * 1024


def script(plan: Plan) -> Iterator[Row]:
    with plan.servers() as servers, chromium() as browser:
        sizes = [[_size(browser, server)] for server in servers]
    yield Row(Table.OTHERS, "All script that `/counter` loads, gzipped, B", sizes, MOST_SCRIPT)


def _size(browser: Browser, server: Server) -> int:
    with browser.new_page() as page:
        responses: list[Response] = []
        page.on("response", lambda response: responses.append(response))
        open_live(page, server, "/counter")
        page.click("#increment")
        page.wait_for_selector("#count:text-is('1')")
        scripts = [each.body() for each in responses if each.request.resource_type == "script"]
        return sum(len(gzip.compress(script)) for script in scripts)
