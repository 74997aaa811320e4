"""Which of the visitor's edits and actions go on to a restored page."""

import shutil
import signal

import pytest
from playwright.sync_api import expect

from harness import open_live, wait_until_live
from test_reconnects import UNPLUG, wait_until_offline
from test_restarts import deploy, store


@pytest.fixture
def app(tmp_path, console, context):
    yield from deploy("TestSite", tmp_path, console)


def test_a_text_that_traps_is_sent_again_only_once(app, page):
    open_live(page, f"{app.url}/resume/profile")
    page.fill("#divisor", "0")
    for _ in range(2):
        assert app.await_exit() < 0
        app.start()
    expect(page.locator("#weft-notice")).to_contain_text("may not have been saved")

    app.restart(page, signal.SIGTERM)
    page.fill("#nick", "alive")
    expect(page.locator("output")).to_have_text("alive|Untitled|0||100")
    expect(page.locator("#divisor")).to_have_value("0")
    page.fill("#divisor", "5")
    expect(page.locator("output")).to_have_text("alive|Untitled|0||20")


def test_a_saved_edit_yields_to_a_later_one_and_the_others_are_sent_again(app, page, context):
    open_live(page, f"{app.url}/resume/profile")
    page.fill("#nick", "old")
    page.fill("#title", "Half-ty")
    page.fill("#password", "secret")
    page.locator("#motto").press_sequentially("warp")
    page.keyboard.press("Enter")
    expect(page.locator("output")).to_have_text("old|Half-ty|6|warp|100")
    page.keyboard.type(" and we")
    page.evaluate(UNPLUG)
    app.server.stop()
    wait_until_offline(page)
    app.start()

    other = context.new_page()
    open_live(other, f"{app.url}/resume/profile")
    other.fill("#nick", "new")
    expect(other.locator("output")).to_contain_text("new|")
    page.evaluate("plugIn(); dispatchEvent(new Event('online'))")
    expect(page.locator("output")).to_have_text("new|Half-ty|6|warp and we|100")
    expect(page.locator("#nick")).to_have_value("new")
    expect(page.locator("#weft-notice")).to_have_count(0)


def test_an_unsent_submit_runs_if_its_form_is_the_same_and_else_gives_its_text_back(app, page):
    open_live(page, f"{app.url}/resume/board")
    app.server.stop()
    wait_until_offline(page)
    post, reply = page.locator("[name=post]"), page.locator("[name=reply]")
    for field, text in [(post, "hello"), (reply, "thanks")]:
        field.fill(text)
        field.press("Enter")
        expect(field).to_have_value("")
    app.start()
    expect(page.locator("output")).to_have_text("hello")
    expect(page.locator("#weft-notice")).to_contain_text("may not have been saved")
    expect(post).to_have_value("")
    expect(reply).to_have_value("thanks")
    reply.press("Enter")
    expect(page.locator("output")).to_have_text("hello|thanks")


def test_only_an_answered_action_that_the_record_lacks_brings_a_notice(app, page, tmp_path):
    open_live(page, f"{app.url}/saving")
    # The record of this tab has no values so far.
    page.click("#visits")
    expect(page.locator("#visits")).to_have_text("1")
    app.restart(page, signal.SIGTERM)
    page.click("#add")
    store(page)
    assert page.locator("#weft-notice").count() == 0

    # Putting a copy back stands in for a kill that comes before the next write.
    data, copy = tmp_path / "data", tmp_path / "copy"
    app.server.process.send_signal(signal.SIGSTOP)
    shutil.copytree(data, copy)
    app.server.process.send_signal(signal.SIGCONT)
    page.click("#add")
    expect(page.locator("#count")).to_have_text("2")
    app.server.process.kill()
    app.await_exit()
    wait_until_offline(page)
    shutil.rmtree(data)
    copy.rename(data)
    app.start()
    wait_until_live(page)
    expect(page.locator("#count")).to_have_text("1")
    expect(page.locator("#weft-notice")).to_contain_text("may not have been saved")
