from playwright.sync_api import expect

from tests.browser.steps import axe_faults, move, open_lobby
from yatzy.server import addresses


def test_one_button_lets_phones_in_and_another_shuts_them_out(page, site, monkeypatch):
    open_lobby(page, site.local_url, ["Ida"], "virtual")
    with monkeypatch.context() as patch:
        patch.setattr(addresses, "lan_addresses", list)
        page.click("#phones-on")
        expect(page.locator("#toast")).to_contain_text("ikke på et netværk")
    page.click("#phones-on")
    expect(page.locator("#phones .qr").first).to_be_in_viewport(ratio=1)
    assert axe_faults(page) == []

    move(page, "#start")
    page.click("#to-menu")
    page.click("text=Spillere og telefoner")
    page.click("#phones-out summary")
    page.click("#phones-off")
    expect(page.locator("#invitation #phones-on")).to_be_visible()
    assert not site.phones.is_on

    page.keyboard.press("Escape")
    page.click("#to-menu")
    page.click("text=Vis på storskærm")
    page.click("#phones-on")
    expect(page.locator("#tv-address")).to_contain_text("192.168.1.20")
