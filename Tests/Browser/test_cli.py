"""`weft-cli`, on a log that the Showcase recorded from Chromium."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness import Server, cli, open_live


@pytest.fixture(scope="module")
def log(browser, tmp_path_factory) -> Path:
    """Two clicks on the counter."""
    folder = tmp_path_factory.mktemp("logs")
    # The server stops first, so that the log does not end with the socket's closing.
    with browser.new_context() as context, Server("Showcase", "--record", str(folder)) as server:
        page = context.new_page()
        open_live(page, f"{server.url}/counter")
        page.click("#increment", click_count=2)
        expect(page.locator("#count")).to_have_text("2")
    [file] = folder.iterdir()
    return file


def test_show_prints_a_transcript(log):
    result = cli("log", "show", log)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.startswith("Page /counter\n  step 0\n")
    assert result.stdout.count("click on button#increment") == 2
    assert result.stdout.endswith('  step 2\n    set text in output#count to "2"\n')


@pytest.mark.parametrize(
    ("before", "after", "count"),
    [([], [], "2"), ([], ["--step", "0"], "0"), (["--step=1"], [], "1"), (["--"], [], "2")],
)
def test_html_prints_the_page_at_a_step(log, page, before, after, count):
    result = cli("log", "html", *before, log, *after)
    assert (result.returncode, result.stderr) == (0, "")
    page.set_content(result.stdout)
    assert page.text_content("#count") == count


def test_a_log_saved_on_windows_reads_the_same(log, tmp_path):
    copy = tmp_path / "windows.jsonl"
    copy.write_bytes(b"\xef\xbb\xbf" + log.read_bytes().replace(b"\n", b"\r\n\r\n").rstrip())
    assert cli("log", "show", copy).stdout == cli("log", "show", log).stdout != ""


def test_a_cut_off_log_is_read_with_a_note(log, tmp_path):
    cut = tmp_path / "cut.jsonl"
    cut.write_bytes(log.read_bytes()[:-5])
    result = cli("log", "html", cut)
    assert (result.returncode, result.stdout) == (0, cli("log", "html", log, "--step=1").stdout)
    assert result.stderr == f"weft-cli: {cut}: the log is cut off; its last line is left out\n"


@pytest.mark.parametrize("command", ["show", "html"])
def test_a_damaged_line_is_named(log, tmp_path, command):
    lines = log.read_text().splitlines()
    damaged = tmp_path / "damaged.jsonl"
    damaged.write_text("\n".join([*lines[:2], "nonsense", *lines[3:]]))
    result = cli("log", command, damaged)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == f"weft-cli: {damaged}:3: the line is not valid JSON\n"


@pytest.mark.parametrize("step", [3, -1])
def test_a_step_out_of_range_gets_the_range(log, step):
    result = cli("log", "html", log, "--step", step)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == f"weft-cli: {log}: there is no step {step}; the steps are 0 to 2\n"


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("log show absent.jsonl", 1, "absent.jsonl: there is no such file"),
        ("log tail", 2, '"log tail" is not a command.'),
        ("log show", 2, "FILE is missing."),
        ("log show a b", 2, '"b" is one too many.'),
        ("log show a --step 1", 2, "--step is not a flag."),
        ("log html a --step", 2, "--step needs a value."),
        ("log html a --step=last", 2, '--step takes a whole number, not "last".'),
    ],
)
def test_a_mistake_gets_one_line(arguments, status, message):
    result = cli(*arguments.split())
    assert (result.returncode, result.stdout) == (status, "")
    [line] = result.stderr.splitlines()
    assert line.startswith(f"weft-cli: {message}")


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ("--help", "log show FILE"),
        ("log -h", "log html FILE"),
        ("log html --help", "--step"),
        ("new --help", "--weft"),
        ("dev --help", "--latency"),
    ],
)
def test_help(arguments, text):
    result = cli(*arguments.split())
    assert (result.returncode, result.stderr) == (0, "")
    assert text in result.stdout


def test_a_closed_pipe_ends_it_quietly(log):
    reader, writer = os.pipe()
    os.close(reader)
    result = cli("log", "show", log, stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, "")
