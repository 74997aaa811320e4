"""Uploads and downloads in Chromium."""

import filecmp
import os
import re
import stat
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness import PATIENCE, Server, open_live, run_swift_tests
from slow_link import SlowLink


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def wait_until(page, condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(10)


def kilobytes(server, field):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(rf"{field}:\s+(\d+)", status)[1])


def hold_later_slices(page):
    """Lets a file's first slice through, and returns the list that fills with the others."""
    held = []
    page.route(re.compile(r"/_weft/transfer/.*offset=[1-9]"), lambda route: held.append(route))
    return held


def forgive_failed_slices(console):
    console[:] = [line for line in console if "/_weft/transfer/" not in line]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "uploads").mkdir()
    return tmp_path / "uploads"


@pytest.fixture
def server(folder):
    with Server("TestSite", env={"TMPDIR": str(folder)}) as server:
        yield server


@pytest.fixture
def inbox(page, server):
    open_live(page, f"{server.url}/transfers")
    return page


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="reads memory from /proc")
def test_200_mb_take_little_memory_and_block_no_event(inbox, server, folder, tmp_path):
    big = tmp_path / "big.bin"
    with big.open("wb") as output:
        for _ in range(200):
            output.write(os.urandom(1_000_000))
    # Clicks as soon as progress shows, and notes the progress when the answer does.
    inbox.evaluate("""() => {
      const count = document.querySelector("#count");
      let isClicked = false;
      new MutationObserver(() => {
        const progress = Number(document.querySelector(".upload")?.dataset.progress);
        if (progress > 0 && !isClicked) { isClicked = true; count.click(); }
        if (count.textContent === "1") window.progressAtAnswer ??= progress;
      }).observe(document.body, { subtree: true, attributes: true, characterData: true });
    }""")
    before = kilobytes(server, "VmRSS")
    inbox.set_input_files("#files", big)
    expect(inbox.locator(".upload")).to_have_text("big.bin: done", timeout=PATIENCE * 4000)
    growth = (kilobytes(server, "VmHWM") - before) * 1024
    print(f"Peak memory grew by {growth / 1e6:.1f} MB")
    assert growth < 16_000_000
    assert 0 < inbox.evaluate("progressAtAnswer") < 1

    [stored] = folder.iterdir()
    assert filecmp.cmp(big, stored, shallow=False)
    assert stat.S_IMODE(stored.stat().st_mode) == 0o600
    with inbox.expect_download() as download:
        inbox.click("#file")
    assert filecmp.cmp(big, download.value.path(), shallow=False)
    assert (kilobytes(server, "VmHWM") - before) * 1024 < 16_000_000
    big.unlink()


def test_the_same_file_twice_and_an_empty_one(inbox, folder, tmp_path):
    (tmp_path / "a.txt").write_text("warp")
    for count in (1, 2):
        inbox.set_input_files("#files", tmp_path / "a.txt")
        expect(inbox.locator(".upload")).to_have_text(["a.txt: done"] * count)
        expect(inbox.locator("#files")).to_have_value("")
    inbox.set_input_files("#files", [file(name, b"") for name in ("<b>", "c", "d")])
    expect(inbox.locator(".upload")).to_have_text(
        ["a.txt: done"] * 2 + ["<b>: done", "c: done", "d: There is room for only 4 files."]
    )
    assert sorted(path.read_text() for path in folder.iterdir()) == ["", "", "warp", "warp"]


def test_dropping_a_file_and_a_folder(inbox, tmp_path):
    (tmp_path / "a.txt").write_text("warp")
    (tmp_path / "photos").mkdir()
    zone = inbox.locator("#zone")
    box = zone.bounding_box()
    paths = [str(tmp_path / "photos"), str(tmp_path / "a.txt")]
    drag = {
        "x": box["x"] + box["width"] - 5,
        "y": box["y"] + 5,
        "data": {"items": [], "files": paths, "dragOperationsMask": 1},
    }
    devtools = inbox.context.new_cdp_session(inbox)
    for step in ("dragEnter", "dragOver"):
        devtools.send("Input.dispatchDragEvent", {"type": step, **drag})
    expect(zone).to_have_attribute("data-weft-dragging", "")
    devtools.send("Input.dispatchDragEvent", {"type": "drop", **drag})
    expect(inbox.locator(".upload")).to_have_text(
        ["photos: This is a folder. Choose the files in it instead.", "a.txt: done"]
    )
    expect(zone).not_to_have_attribute("data-weft-dragging", "")


@pytest.mark.parametrize("ending", ["cancel", "leave", "shutdown"])
def test_a_partial_file_is_deleted(inbox, server, folder, console, ending):
    held = hold_later_slices(inbox)
    inbox.set_input_files("#files", file("a.bin", bytes(1 << 18)))
    expect(inbox.locator(".upload")).to_have_attribute("data-progress", "0.25")
    wait_until(inbox, lambda: held)
    assert len(list(folder.iterdir())) == 1
    if ending == "cancel":
        with inbox.expect_event("requestfailed"):
            inbox.click("#clear")
    elif ending == "leave":
        inbox.goto("about:blank")
    else:
        server.stop()
    wait_until(inbox, lambda: not list(folder.iterdir()))
    inbox.close()
    if ending == "shutdown":
        console[:] = [line for line in console if "WebSocket" not in line]


def test_a_slice_whose_answer_is_lost_is_sent_again(inbox, folder):
    inbox.evaluate("""() => {
      const send = fetch;
      window.offsets = [];
      window.fetch = async (url, options) => {
        const response = await send(url, options);
        if (offsets.push(url.split("=")[1]) === 1) throw new TypeError("Lost");
        return response;
      };
    }""")
    content = os.urandom(200_000)
    inbox.set_input_files("#files", file("a.bin", content))
    expect(inbox.locator(".upload")).to_have_text("a.bin: done")
    assert [path.read_bytes() for path in folder.iterdir()] == [content]
    assert inbox.evaluate("offsets")[:2] == ["0", "0"]


def test_a_file_that_is_deleted_on_its_way_fails(inbox, folder, tmp_path, console):
    source = tmp_path / "a.bin"
    source.write_bytes(bytes(1 << 20))
    held = hold_later_slices(inbox)
    inbox.set_input_files("#files", source)
    wait_until(inbox, lambda: held)
    source.unlink()
    held[0].abort()
    expect(inbox.locator(".upload")).to_contain_text("could not be read")
    forgive_failed_slices(console)
    wait_until(inbox, lambda: not list(folder.iterdir()))


def test_a_disk_that_takes_nothing_is_told_to_both_sides(inbox, server, folder, console):
    folder.rmdir()
    inbox.set_input_files("#files", file("a.txt", b"warp"))
    expect(inbox.locator(".upload")).to_contain_text("The server could not store this file.")
    wait_until(inbox, lambda: f"Cannot write {folder}" in server.log())
    forgive_failed_slices(console)


def test_a_slow_link_shows_progress(page, site):
    with SlowLink(site) as link:
        open_live(page, f"{link.url}/transfers")
        page.evaluate("""() => {
          window.steps = [];
          new MutationObserver(([{ target }]) => steps.push(Number(target.dataset.progress)))
            .observe(document.body, { subtree: true, attributeFilter: ["data-progress"] });
        }""")
        page.set_input_files("#files", file("a.bin", bytes(1 << 18)))
        expect(page.locator(".upload")).to_have_text("a.bin: done")
        steps = page.evaluate("steps")
        assert steps == sorted(steps)
        assert (steps[0], steps[-1]) == (0.25, 1)
        page.close()


def test_a_download_keeps_its_name_and_the_page(inbox):
    inbox.click("#count")
    with inbox.expect_download() as download:
        inbox.click("#text")
    assert download.value.suggested_filename == "Grüße; 100% 日本.csv"
    assert Path(download.value.path()).read_bytes() == "ä,b\r\n".encode()
    inbox.click("#count")
    expect(inbox.locator("#count")).to_have_text("2")


def test_a_recorded_visit_replays(page, tmp_path):
    with Server("Showcase", "--record", str(tmp_path)) as server:
        open_live(page, f"{server.url}/upload")
        files = {"notes.txt": b"Warp and weft", "film.mp4": bytes(3_000_000), "setup.exe": b""}
        page.set_input_files("#files", [file(*pair) for pair in files.items()])
        expect(page.locator("#total")).to_have_text("2 files on the server, 3 MB")
        with page.expect_download() as download:
            page.get_by_label("Download notes.txt").click()
        assert Path(download.value.path()).read_bytes() == files["notes.txt"]
        page.close()
    [log] = tmp_path.glob("*.jsonl")
    assert set(re.findall(r'/_weft/transfer/([^"]*)', log.read_text())) == {"*"}

    output = run_swift_tests("replaysChromiumsVisit", {"SHOWCASE_UPLOAD_VISIT": str(log)})
    assert "replaysChromiumsVisit() passed" in output
