"""The first visit, installing, links and the pages that are built ahead."""

import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from harness.pages import begin, move, open_lobby
from harness.phone import IPHONE, Phone
from phone_build import pages
from phone_build.packs import LIBRARIES
from tests.browser.steps import SMALL_PHONE, axe_faults, layout_faults, pad_row, write
from yatzy.i18n import LANGUAGES, Words

COUNT_WAKE_LOCKS = """
  window.locks = 0;
  navigator.wakeLock.request = async () => (locks++, { release: async () => void locks-- });
"""


def test_the_folder_keeps_to_its_size_and_names_every_licence(built):
    files = json.loads((built / "release.json").read_text())["files"]
    assert sum(file["gzipped"] for file in files) <= 16e6
    assert sum(file["gzipped"] for file in files if not file["late"]) <= 8e6
    licences = (built / "licences.txt").read_text(encoding="utf-8").lower().replace("_", "-")
    for name in ("pyodide", "python", "idb-keyval", "noble", *" ".join(LIBRARIES.values()).split()):
        assert re.search(f"^={{79}}\n{name}\\b", licences, re.MULTILINE), name


def test_the_build_leaves_a_folder_of_other_things_alone(tmp_path):
    (tmp_path / "letter.txt").write_text("Kære Mormor")
    command = [sys.executable, "-m", "phone_build", "--output", tmp_path]
    assert "left as it is" in subprocess.run(command, capture_output=True, text=True).stderr
    assert (tmp_path / "letter.txt").exists()


@pytest.mark.slow
def test_an_interrupted_first_visit_resumes_and_an_iphone_is_told_how_to_install(device, host):
    page, asked = device(), []
    page.context.on("request", lambda request: asked.append(request.url))
    page.add_init_script(IPHONE)
    host.answers = lambda path: not path.endswith(".wasm")
    page.goto(host.url)
    expect(page.locator("#offline-notice")).to_contain_text("Forbindelsen røg")
    assert 0.1 < page.locator("progress").evaluate("(bar) => bar.value") < 0.9
    assert axe_faults(page) == []
    host.answers = lambda path: not path.endswith("referee.pack")
    phone = Phone(page, host.url).awake()
    assert host.requests.count("/yatzy/packs/web.pack") == 1
    expect(page.locator("#offline-notice")).to_contain_text("mangler endnu")
    phone.open("/referee")
    expect(page.locator(".alert")).to_contain_text("ikke hentet endnu")
    page.go_back()
    host.answers = lambda path: True
    phone.ready_for_offline()
    page.set_viewport_size(SMALL_PHONE)
    assert page.locator("#install-notice").bounding_box()["height"] < 60
    expect(page.locator(".names")).to_be_in_viewport(ratio=1)
    page.click("#install-notice summary")
    expect(page.locator("#install-notice")).to_contain_text("syv dage")
    expect(page.locator("#install-notice li:visible")).to_have_count(3)
    assert layout_faults(page) + axe_faults(page) == []
    page.click("#install-notice >> text=Ikke nu")
    expect(page.locator("#install-notice")).to_have_count(0)
    assert [url for url in asked if not url.startswith(host.url)] == []


@pytest.mark.slow
def test_it_installs_stays_awake_reopens_on_the_game_and_goes_back(chromium, host):
    phone = chromium.start(host.url)
    page = phone.page
    page.add_init_script(COUNT_WAKE_LOCKS)
    phone.open()
    faults = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert faults["installabilityErrors"] == []
    page.click("#languages summary")
    page.click("text=English")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    assert "lang" not in page.url
    open_lobby(page, phone.local_url, ["Ida"], "real")
    expect(page.locator("#phones")).to_contain_text("Let phones join")
    move(page, "#start")
    write(page, "ones", 3)
    page.wait_for_function("() => locks === 1")
    page.wait_for_timeout(1000)
    page.goto("about:blank")

    page.goto(host.url)
    expect(page.locator("[data-waking] #box-ones")).to_contain_text("3")
    assert pad_row(phone.awake().page, "Total") == ["3"]
    page.go_back()
    expect(page.locator("#who")).to_have_text("Who is playing?")
    page.wait_for_function("() => locks === 0")
    page.go_forward()
    write(page, "twos", 6)
    page.goto(f"{phone.local_url}/sheet?rules=maxi")
    expect(page.locator(".address")).to_contain_text(f"{host.url}#/sheet?rules=maxi")
    page.goto(f"{phone.local_url}/nowhere")
    expect(page.locator("main")).to_contain_text("There is no such page")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rule_book_and_the_disputes_need_no_script(device, host, language):
    page = device(java_script_enabled=False)
    page.goto(f"{host.url}{language}/rules.html")
    expect(page.locator("main")).to_contain_text("374")
    page.click(".tabs >> text=Yahtzee")
    expect(page.locator("main")).to_contain_text("575")
    page.click("[href='disputes.html']")
    expect(page.locator("html")).to_have_attribute("lang", language)
    expect(page.locator(".ruling")).to_have_count(5)
    assert (
        page.locator(".ruling").first.evaluate("(card) => getComputedStyle(card).padding") != "0px"
    )


@pytest.mark.parametrize("name", ["rules.html", "rules-maxi.html", "disputes.html"])
def test_a_plain_page_fetches_none_of_the_app_and_its_links_keep_the_language(device, host, name):
    page = device()
    page.goto(f"{host.url}sv/{name}", wait_until="networkidle")
    assert [path for path in host.requests if "/static/" not in path] == [f"/yatzy/sv/{name}"]
    assert layout_faults(page) + axe_faults(page) == []
    links = page.evaluate("[...document.querySelectorAll('a:not([lang])')].map((a) => a.href)")
    into_app = [url for url in links if not url.startswith(f"{host.url}sv/")]
    assert into_app
    assert all(re.fullmatch(rf"{host.url}#/.*[?&]lang=sv", url) for url in into_app)


def test_a_question_on_a_plain_page_is_answered_in_its_language_on_a_first_visit(chromium, host):
    page = chromium.start(host.url, locale="da-DK").page
    page.goto(f"{host.url}sv/rules-maxi.html")
    page.fill("[name=q]", "får man spara slag till nästa tur & senare?")
    page.keyboard.press("Enter")
    expect(page.locator(".ruling .verdict")).to_have_text("Ja.", timeout=120_000)
    expect(page.locator("[name=q]")).to_have_value("får man spara slag till nästa tur & senare?")
    expect(page.locator("main")).to_contain_text("Domaren dömer efter: Maxi Yatzy")


def test_a_preview_has_a_picture_only_where_the_address_is_known(built, tmp_path):
    def tags(file):
        found = re.findall(r'property="og:(\w+)" content="(.*)"', file.read_text(encoding="utf-8"))
        return dict(found)

    for name in ("index.html", "da/rules.html", "da/disputes.html"):
        assert tags(built / name).keys() == {"type", "site_name", "title", "description"}
    address = "https://example.org/yatzy/"
    pages.write_shell(tmp_path, address, relays=[])
    pages.write_reading(tmp_path, address)
    app, rules = tags(tmp_path / "index.html"), tags(tmp_path / "nb" / "rules.html")
    assert (built / app["image"].removeprefix(address)).is_file()
    assert (rules["image"], rules["url"]) == (app["image"], f"{address}nb/rules.html")
    assert "url" not in app


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ("delete window.DecompressionStream", "for gammel"),
        ("FormData = class extends FormData { constructor(form) { super(form); } }", "Chrome 112"),
        (IPHONE + "delete Navigator.prototype.serviceWorker", "Åbn dette link i Safari"),
        ("delete Navigator.prototype.serviceWorker", "ikke er privat"),
        (IPHONE + "delete StorageManager.prototype.getDirectory", "ikke er privat"),
    ],
    ids=["old", "Chrome 111", "Messenger", "private", "private on an iPhone"],
)
def test_a_browser_that_cannot_run_it_is_told_why_and_can_read_the_rules(
    device, host, script, told
):
    page = device()
    page.add_init_script(script)
    page.goto(host.url)
    expect(page.locator("#message")).to_contain_text(told)
    page.click("text=Regelbog")
    expect(page.locator("main")).to_contain_text("374")
    assert not [path for path in host.requests if "pack" in path]


def test_plain_http_is_named_as_the_cause(device, host):
    page = device()
    page.goto(host.url.replace("127.0.0.1", "yatzy.test"))
    expect(page.locator("#message")).to_contain_text("https://")


def test_a_nynorsk_phone_gets_bokmal_and_can_switch(device, host):
    page = device(locale="nn-NO")
    page.goto(host.url)
    expect(page.locator("main")).to_contain_text(Words("nb")("start.who"), timeout=120_000)
    page.click("#languages summary")
    page.click("#languages [lang=sv]")
    expect(page.locator("main")).to_contain_text(Words("sv")("start.who"))
    page.locator("[name=name]").first.fill("Ida")
    begin(page, "real")
    page.click("#to-menu")
    page.click("#to-language")
    page.click("#table-languages [lang=en]")
    expect(page.locator("#to-lobby")).to_contain_text(Words("en")("table.to_lobby_phones"))
    expect(page.locator("dialog[open]")).to_have_count(0)
