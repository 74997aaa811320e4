"""Languages, formats and the command that fills a catalog."""

import json

from playwright.sync_api import expect

from harness import cli, open_live
from test_recording import tap_socket


def test_first_paint_has_the_language_and_a_choice_is_kept(browser, showcase):
    with browser.new_context(locale="de-DE", timezone_id="Pacific/Kiritimati") as context:
        page = context.new_page()
        paint = context.request.get(f"{showcase.url}/languages", headers={"Accept-Language": "de"})
        assert '<html lang="de">' in paint.text()
        assert "1.234,50\xa0€" in paint.text()
        assert "3. Juni 2030" in paint.text()

        open_live(page, f"{showcase.url}/languages")
        expect(page.locator("#delivery")).to_contain_text("4. Juni 2030")
        page.get_by_role("button", name="Erhöhen").click()
        expect(page.locator("#plural")).to_have_text("2 Ballen liegen im Warenkorb")
        page.get_by_label("العربية").check()
        expect(page.locator("#plural")).to_have_text("لفتان في السلة")
        expect(page.locator("html")).to_have_attribute("dir", "rtl")
        page.get_by_role("link", name="Counter").click()
        expect(page.locator("html:not([dir])")).to_have_attribute("lang", "en")

        later = context.request.get(f"{showcase.url}/languages").text()
        assert '<html lang="ar" dir="rtl">' in later
        assert "4 يونيو" in later


def test_a_relative_time_ticks_with_no_traffic(page, showcase):
    page.clock.install()
    _, received = tap_socket(page)
    open_live(page, f"{showcase.url}/languages")
    page.get_by_role("button", name="Increase").click()
    expect(page.locator("#plural")).to_have_text("2 bolts in the basket")
    before = len(received)
    page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 200)
    expect(page.locator("#opened")).to_contain_text("3 minutes ago")
    assert len(received) == before


def test_the_sources_keys_go_into_a_catalog(tmp_path):
    (tmp_path / "Page.swift").write_bytes(
        r"""
        // Text("A comment")
        Text("Hello, \(name("x"))! 100%"); Text(verbatim: "No"); Text("A" + sum)
        Button(isOn ? "Stop \"it\"" : "Go", systemImage: "play") { log("No") }
        Text("\(items.count) items").searchable(text: $text, prompt: "Find"); Text("Known \(age)")
        var unread = 0; let rank: Int; let ratio = 0.5; Text("\(unread), \(user.rank), \(ratio)")
        """.replace("\n", "\r\n").encode()
    )
    catalog = tmp_path / "Localizable.xcstrings"
    known = {"comment": "Stays", "localizations": {"de": {"stringUnit": {"value": "Alter %lld"}}}}
    file = {"sourceLanguage": "en", "strings": {"Known %lld": known}}
    catalog.write_text(json.dumps(file), encoding="utf-8-sig")

    assert cli("strings", catalog, "--sources", tmp_path, "--check").returncode == 1
    listed = cli("strings", catalog, "--sources", tmp_path).stdout
    strings = json.loads(catalog.read_text())["strings"]
    added = ["Hello, %@! 100%%", 'Stop "it"', "Go", "%lld items", "Find", "%lld, %lld, %@"]
    assert strings == {"Known %lld": known} | dict.fromkeys(added, {})
    assert 'untranslated in de: "Go"' in listed
    assert "Known" not in listed
