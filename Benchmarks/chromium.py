"""The table in a real browser."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

from load.failure import expect
from load.server import Server
from load.stream import PATIENCE
from load.table_model import Button, TableModel

# Both clients apply an answer within one task, so the first mutations to be seen are all of them.
CLICK = """async ([selector, patience]) => {
  const body = document.querySelector("#tbody");
  const target = document.querySelector(selector);
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  await painted();
  const result = await new Promise((done, fail) => {
    setTimeout(fail, patience * 1000, new Error(`A click on ${selector} changed nothing.`));
    new MutationObserver((_, observer) => {
      const milliseconds = performance.now() - start;
      observer.disconnect();
      const rows = [...body.rows].map(({ cells, className }) =>
        [cells[0].textContent, cells[1].textContent, className === "danger"]);
      done(JSON.stringify([milliseconds, rows]));
    }).observe(body, { subtree: true, childList: true, attributes: true, characterData: true });
    const start = performance.now();
    target.click();
  });
  await painted();
  return result;
}"""


@contextmanager
def chromium() -> Iterator[Browser]:
    # Without a system Chromium this is None, and Playwright uses the one that it downloaded.
    path = shutil.which("chromium")
    if path and path.startswith("/snap/"):
        path = None
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=["--no-sandbox"]) as browser,
    ):
        yield browser


def open_live(page: Page, server: Server, path: str) -> None:
    page.set_default_timeout(PATIENCE * 1000)
    page.goto(server.address.origin + path)
    page.wait_for_selector("html[data-weft=connected], [data-live]", state="attached")


class TablePage:
    """Each action checks the rows, and returns the milliseconds from its click to the DOM."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._model = TableModel()

    def press(self, button: Button) -> float:
        self._model.press(button)
        return self._click(f"#{button.value}")

    def select(self, index: int) -> float:
        self._model.select(index)
        return self._click(f"#tbody tr:nth-of-type({index + 1}) td:nth-of-type(2) a")

    def remove(self, index: int) -> float:
        self._model.remove(index)
        return self._click(f"#tbody tr:nth-of-type({index + 1}) td:nth-of-type(3) a")

    def _click(self, selector: str) -> float:
        milliseconds, rows = json.loads(self._page.evaluate(CLICK, [selector, PATIENCE]))
        expect("The table", [tuple(row) for row in rows], self._model.rows())
        return float(milliseconds)
