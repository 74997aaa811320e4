"""`--record`, and that what it records in Chromium replays in WeftTesting.

With WEFT_RECORD=1 the visits also replace the fixtures in Tests/ShowcaseTests/PatchLogs.
"""

import json
import os
import re
import shutil
import subprocess
import time
import urllib.request
from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness import PATIENCE, PRODUCTS, Server, cli, open_live, run_swift_tests

ROOT = Path(__file__).resolve().parents[2]
# The one operation that a log leaves out.
FIELD_KEYS = r',\[12,"\w+"(,\d+)+\]'


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "not" / "there" / "yet"


@pytest.fixture
def recorder(folder):
    with Server("Showcase", "--record", str(folder)) as server:
        yield server
    assert server.log() == ""


def eventually(find):
    """Polls until `find` returns something."""
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def log_with(folder, text):
    """Waits for a log that has `text` in a complete line, and returns its lines up to that one."""

    def find():
        for file in folder.glob("*.jsonl"):
            content = file.read_bytes()
            start = content.find(text.encode())
            end = content.find(b"\n", start)
            if start >= 0 and end >= 0:
                return content[: end + 1].decode()
        return None

    return eventually(find)


def tap_socket(page):
    """Returns the lists that fill with the messages that the page sends and receives."""
    sent, received = [], []

    def listen(socket):
        socket.on("framesent", lambda message: sent.append(message))
        socket.on("framereceived", lambda message: received.append(message))

    page.on("websocket", listen)
    return sent, received


def test_each_open_tab_has_a_complete_log_of_its_own(context, recorder, folder):
    for button, count in (("#increment", "2"), ("#decrement", "-2")):
        page = context.new_page()
        open_live(page, f"{recorder.url}/counter")
        page.dblclick(button)
        expect(page.locator("#count")).to_have_text(count)
        header, *entries = map(json.loads, log_with(folder, f',"{count}"]]').splitlines())
        assert (header["weftLog"], header["url"]) == (2, "/counter")
        assert [list(entry)[1] for entry in entries] == ["down", "up", "down", "up", "down"]
    assert [file.stat().st_mode & 0o777 for file in folder.iterdir()] == [0o600, 0o600]


def test_a_crawler_leaves_no_log(recorder, folder):
    with urllib.request.urlopen(f"{recorder.url}/clock") as response:
        assert response.status == 200
    # Shutdown waits for the recorder, so nothing can come later.
    recorder.stop()
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize("name", ["file", "file/logs", ""])
def test_a_bad_folder_gets_one_line(tmp_path, name):
    (tmp_path / "file").touch()
    command = [PRODUCTS / "Showcase", "--port", "0", "--record", name]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE)
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert line.startswith(f"Showcase: Cannot record to {name}: ")


def visit_todos(page, url):
    """Uses every feature, and waits for each answer so that the steps are the same in each run."""
    open_live(page, f"{url}/todos")
    labels = page.locator(".todo-list label")
    for count, title in enumerate(["spin", "dye <red> & “blue”", "weave", "mend"], start=1):
        page.fill(".new-todo", title)
        page.press(".new-todo", "Enter")
        expect(labels).to_have_count(count)
    page.get_by_label("spin", exact=True).check()
    expect(page.locator(".todo-count")).to_have_text("3 items left")
    for text, key in (("knit", "Enter"), ("unravel", "Escape")):
        labels.nth(2).dblclick()
        page.fill(".edit", text)
        page.press(".edit", key)
        expect(labels.nth(2)).to_have_text("knit")
    for name, count in (("Completed", 1), ("Active", 3), ("All", 4)):
        page.locator(".filters").get_by_role("link", name=name).click()
        expect(labels).to_have_count(count)
    page.click(".clear-completed")
    expect(labels).to_have_count(3)
    page.locator(".todo-list li").last.hover()
    page.get_by_label("Delete mend").click()
    expect(labels).to_have_count(2)
    page.check(".toggle-all")
    expect(page.locator(".todo-count")).to_have_text("0 items left")


def test_a_log_holds_the_bytes_of_the_wire(page, recorder, folder):
    sent, received = tap_socket(page)
    visit_todos(page, recorder.url)
    frames = [re.sub(FIELD_KEYS, "", frame) for frame in received]
    log = log_with(folder, f'"down":{frames[-1]}}}')
    # The first frame travelled as HTML. Hello and bare acknowledgements are not logged.
    assert all(f'"down":{frame}}}' in log for frame in frames[1:])
    events = [message for message in sent[1:] if len(json.loads(message)) > 1]
    assert len(events) == log.count('"up":')
    assert all(f'"up":{event},' in log for event in events)


def test_fresh_visits_replay_to_the_live_dom(context, recorder, folder, tmp_path):
    visits = tmp_path / "visits"
    visits.mkdir()

    todos = context.new_page()
    _, received = tap_socket(todos)
    visit_todos(todos, recorder.url)
    (visits / "todos.html").write_bytes(todos.inner_html("body").encode())
    (visits / "todos.jsonl").write_bytes(log_with(folder, f'"down":{received[-1]}}}').encode())

    clock = context.new_page()
    open_live(clock, f"{recorder.url}/clock")
    for _ in range(3):
        expect(clock.locator("#time")).not_to_have_text(clock.inner_text("#time"))
    html, shown = clock.evaluate(
        "[document.body.innerHTML, document.querySelector('#time').textContent]"
    )
    (visits / "clock.html").write_bytes(html.encode())
    (visits / "clock.jsonl").write_bytes(log_with(folder, f'"{shown}"').encode())

    output = run_swift_tests("ShowcaseTests.RecordedVisitTests", {"SHOWCASE_VISITS": str(visits)})
    assert "Test run with 3 tests" in output
    if os.environ.get("WEFT_RECORD") == "1":
        shutil.copytree(visits, ROOT / "Tests/ShowcaseTests/PatchLogs", dirs_exist_ok=True)


def test_a_trap_gives_one_file_that_replays_and_prints_as_a_test(context, folder):
    with Server("TestSite", "--record-failures", str(folder)) as server:
        for _ in range(2):
            page = context.new_page()
            open_live(page, f"{server.url}/faults")
            page.click("#add")
            expect(page.locator("#add")).to_have_text("1")
            page.click("#index")
            expect(page.locator("#weft-notice")).to_be_visible()
            page.close()
        server.wait_for_log(str(folder))
        server.wait_for_log("FaultPages.swift:")
    [file] = folder.iterdir()
    assert str(file) in server.log()
    place = re.search(r"FaultPages\.swift:\d+", server.log())[0]
    variables = {"FAILURE_FILE": str(file), "FAILURE_PLACE": place}
    assert "1 known issue" in run_swift_tests("TestSiteTests.BrowserFailureTests", variables)
    code = cli("log", "test", file, "--app", "TestSite").stdout
    assert 'TestPage(TestSite(), at: "/faults")' in code
    assert 'click(button: "index")' in code
