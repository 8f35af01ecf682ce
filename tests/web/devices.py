"""Devices that tap on a table's pages, without a browser."""

import re
from html import unescape

from tests.servers import ApiTable, refusal_of
from yatzy.records.model import new_id


def words_in(html):
    """The text of some HTML, with its spaces evened out."""
    return " ".join(unescape(re.sub(r"<svg.*?</svg>|<[^>]*>", " ", html, flags=re.DOTALL)).split())


class Device:
    """A browser that holds the same seats as `api`. A guest's is not of the household."""

    def __init__(self, site, api, is_guest=False):
        self.site, self.api, self.url = site, api, f"/t/{api.id}"
        self.headers = {"Cookie": f"yatzy_device={api.token}", "Accept-Language": "en"}
        if is_guest:
            self.headers["X-Real-IP"] = "elsewhere"

    @property
    def table(self):
        return self.site.tables.get(self.api.id)

    def html(self, path=""):
        answer = self.api.client.get(self.url + path, headers=self.headers)
        assert answer.status_code == 200, answer.text
        return answer.text

    def sees(self, path=""):
        return words_in(self.html(path))

    def send(self, type, **fields):
        """The answer to a command, whatever it is."""
        command = {"id": new_id(), "type": type, "version": self.table.version, **fields}
        return self.api.client.post(f"{self.url}/commands?draw", json=command, headers=self.headers)

    def tap(self, type, **fields):
        answer = self.send(type, **fields)
        assert answer.status_code == 200, answer.text
        return words_in(answer.json()["html"])

    def refused(self, type, **fields):
        return refusal_of(self.send(type, **fields))

    def answer(self, grant):
        return self.tap("answer", request=self.table.requests[0].id, grant=grant)


def host_and_guests(site, client, names=("Ida", "Bo"), begun=True, **wish):
    """One device for each name. The first hosts."""
    host = ApiTable.new(client, names, lobby=True, **{"mode": "real", **wish})
    guests = [host.guest(name) for name in names[1:]]
    for guest in guests:
        guest.do("agree")
    if begun:
        host.do("start", first=0)
    return [Device(site, host), *(Device(site, guest, is_guest=True) for guest in guests)]
