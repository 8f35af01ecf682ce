"""Faults of other browsers, acted out in Chromium."""

import pytest
from playwright.sync_api import expect

from harness.phone import IPHONE, Phone, with_workers_that_begin

pytestmark = pytest.mark.slow

IPAD = IPHONE + 'Object.defineProperty(navigator, "platform", { value: "MacIntel" });'
# WebKit bug 293113 is met in the garbage-collected types of two small modules that Pyodide
# compiles from bytes. Its other modules are streamed, or are libraries.
NOTE_SMALL_MODULES = """self.smallModules = [];
for (const [name, trap] of [["Module", "construct"], ["compile", "apply"]]) {
  WebAssembly[name] = new Proxy(WebAssembly[name], { [trap](...call) {
    const bytes = call.find(Array.isArray)[0];
    if (bytes.byteLength < 1000) smallModules.push(new TextDecoder().decode(bytes));
    return Reflect[trap](...call);
  } });
}"""
RISKY_MODULES = """["trampoline_call", "JsvError_Check"].filter((name) =>
  smallModules.some((module) => module.includes(name)))"""

REFUSE_TO_FETCH = 'self.fetch = async () => { throw new TypeError("NetworkError"); };'


def test_no_worker_on_an_ipad_compiles_what_crashes_ios_18(device, host, tmp_path):
    host.folder = with_workers_that_begin(NOTE_SMALL_MODULES, host.folder, tmp_path / "app")
    phone = Phone(device(), host.url).open()
    assert len(phone.worker.evaluate(RISKY_MODULES)) == 2
    phone.page.add_init_script(IPAD)
    phone.page.reload()
    assert phone.awake().ask_coach() > 0
    assert phone.worker.evaluate(RISKY_MODULES) == []
    assert phone.job_worker.evaluate(RISKY_MODULES) == []


def test_workers_that_may_not_fetch_as_in_firefox_offline_find_their_files(device, host, tmp_path):
    host.folder = with_workers_that_begin(REFUSE_TO_FETCH, host.folder, tmp_path / "app")
    phone = Phone(device(), host.url).open().ready_for_offline()
    host.answers = lambda path: False
    assert phone.ask_coach() > 0
    phone.open("/referee?q=må fem ens være hus?")
    expect(phone.page.locator(".ruling").first).to_contain_text("Nej")
