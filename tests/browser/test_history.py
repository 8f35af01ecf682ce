"""The history and the printed pads, in a real browser."""

import re
from itertools import cycle, product

import pytest
from playwright.sync_api import expect

from harness.stored import history_of
from tests.browser.steps import (
    LAYOUT_LANGUAGES,
    axe_faults,
    in_each_language,
    layout_faults,
    unfold,
)
from tests.games import played
from tests.history.past import LEAVES, add, evening, upload
from tests.history.test_totals import type_in
from tests.records.samples import SCORECARD, read_record, record_of
from tests.records.test_logs import SCORECARDS

LONG = "W" * 24
A4 = [595, 842]
# Each height of row, with the most that must fit beneath it.
FULLEST = (
    "classic",
    "classic+locked-dice+five-as-house+four-as-two-pairs+forced+floor=redo+yatzy-pips"
    "+rolls=4+bonus-at=42+bonus=100",
    "maxi",
    "maxi+locked-dice+upper-first+floor=redo+no-saving+rolls=4+bonus-at=75+bonus=100",
)


@pytest.mark.both_hosts
def test_from_an_old_pad_to_a_saved_copy_and_a_deleted_game(site, page):
    page.goto(f"{site.local_url}/history")
    page.get_by_role("link", name="Importér spil").click()
    sheet = SCORECARD.replace("298", "289").encode("cp1252")
    page.get_by_label("Fil", exact=True).set_input_files(
        {"name": "jul.csv", "mimeType": "text/csv", "buffer": sheet}
    )
    page.get_by_role("button", name="Se, hvad der er i den").click()
    page.get_by_label("Dato", exact=True).press_sequentially("12121998", delay=30)
    page.get_by_label("Regler", exact=True).select_option("yahtzee")
    expect(page.locator("#alert")).to_contain_text("Et par")
    page.get_by_label("Regler", exact=True).select_option("classic")
    expect(page.get_by_label("Dato", exact=True)).to_have_value("12121998")
    assert axe_faults(page) == []
    page.get_by_role("button", name="Importér spillet").click()
    expect(page.locator("#report")).to_contain_text("289")
    assert axe_faults(page) == []
    page.get_by_role("link", name="Se spillet").click()
    expect(page.locator("h1")).to_have_text("12. december 1998")
    game = page.url
    page.get_by_role("link", name="Åse").click()
    page.get_by_role("link", name="Ret navnet").click()
    page.get_by_label("Ret navnet").fill("Mormor")
    page.get_by_role("button", name="Gem navnet").click()
    expect(page.locator("h1")).to_have_text("Mormor")
    page.get_by_role("link", name="Historik").first.click()
    with page.expect_download() as saving:
        page.get_by_role("link", name="Gem en kopi af det hele").click()
    [record] = read_record(saving.value.path().read_bytes())
    assert [who.name for who in record.players] == ["Søren", "Mormor"]
    page.goto(game)
    page.get_by_role("link", name="Slet spillet").click()
    page.get_by_role("button", name="Ja, slet det").click()
    expect(page.get_by_role("status")).to_contain_text("Spillet ligger i papirkurven.")
    assert history_of(site).finished() == []
    page.get_by_role("link", name="Papirkurven").click()
    page.get_by_role("button", name="Hent tilbage").click()
    expect(page.locator("#ranking")).to_contain_text("Mormor")


@pytest.mark.both_hosts
def test_results_from_paper_are_typed_in_one_after_another(site, page):
    page.goto(f"{site.local_url}/history")
    page.get_by_role("link", name="Tilføj et resultat").click()
    page.get_by_label("Hvornår spillede I?").fill("2019")
    page.get_by_label("Spiller 1", exact=True).focus()
    for typed in ("Ida", "231", "Bo", "204", "Mormor", "2600"):
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
    page.get_by_role("button", name="Gem resultatet").click()
    expect(page.locator("#alert")).to_contain_text("Mormor kan ikke have fået 2600")
    page.get_by_label("Point for spiller 3").fill("260")
    page.get_by_role("button", name="Gem resultatet").click()
    expect(page.locator("#added")).to_contain_text("Mormor 260")
    page.get_by_label("Point for spiller 1").fill("300")
    page.get_by_role("button", name="Gem resultatet").click()
    expect(page.locator("#added")).to_contain_text("Ida 300")
    page.get_by_role("link", name="Se historikken").click()
    expect(page.locator("#records li").first).to_have_text(re.compile(r"300\s*Ida\s*2019"))


@pytest.mark.both_hosts
def test_the_preview_asks_what_x_means(site, page):
    page.goto(f"{site.local_url}/history/import")
    page.get_by_label("Fil", exact=True).set_input_files(SCORECARDS / "x-and-dash.csv")
    page.get_by_role("button", name="Se, hvad der er i den").click()
    page.get_by_label("At rubrikken blev klaret").check()
    expect(page.locator("#found")).to_contain_text("Ida 241")
    page.get_by_role("button", name="Importér spillet").click()
    page.get_by_role("link", name="Se spillet").click()
    expect(page.locator("#ranking")).to_contain_text("206")


def test_every_page_fits_a_small_phone_and_is_accessible(site, client, device):
    game = evening({LONG: 20, "Ida": 10, "Computer": 30, "Lis": LEAVES})
    add(client, game, evening({LONG: 5, "Ida": 30}), evening({"Bo": 9}, "maxi+no-saving"))
    add(client, record_of(played(turns=3)))
    history = history_of(site)
    type_in(client, "2019", [(LONG, 200), ("Mor", 100)])
    result = history.finished()[-1].id
    binned = evening({LONG: 7, "Per": 8})
    add(client, binned, evening({"M" * 24: 7}))
    client.post(f"/history/games/{binned.id}/delete")
    into = {"into": history.named(LONG).id}
    client.post(f"/history/people/{history.named('M' * 24).id}/merge", data=into)
    person, past = f"/history/people/{history.named(LONG).id}", f"/history/games/{game.id}"
    urls = [
        *("/history", person, past, "/history/import", f"{past}/print", "/blank-pad?rules=maxi"),
        *("/history/unfinished", f"{past}/delete", f"{person}/name", "/history/people"),
        *(f"{person}/merge?into={history.named('Bo').id}", "/history/games"),
        *(f"/history/results/new?after={result}", f"/history/games/{result}", "/history/bin"),
        *("/history/bin/empty", f"/history?deleted={binned.id}"),
        *(f"{past}/date", upload(client, f"03-07-2019\n{SCORECARD}".replace("Åse", LONG).encode())),
    ]
    small = {"viewport": {"width": 320, "height": 568}}
    phones = [device(**small), device(**small, locale="en-GB", color_scheme="dark")]
    # The pages take turns at light and dark.
    for url, phone in zip(urls, cycle(phones)):
        for language in in_each_language(phone, site.local_url + url):
            unfold(phone)
            assert layout_faults(phone) == [], (language, url)
        assert axe_faults(phone) == [], url


def test_the_fullest_pads_print_on_one_a4_page(site, client, page):
    history = history_of(site)
    for ruleset in FULLEST:
        game = evening({f"{n}{LONG[1:]}": 20 for n in range(6)}, ruleset)
        add(client, game)
        for part, language in product(
            ("blank-pad", "print"), LAYOUT_LANGUAGES if "+" in ruleset else ["da"]
        ):
            page.goto(f"{site.local_url}/t/{history.game(game.id).id}/{part}?lang={language}")
            pdf = page.pdf(prefer_css_page_size=True)
            sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
            assert [[round(float(side)) for side in size] for size in sizes] == [A4], page.url
