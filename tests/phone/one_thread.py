"""An evening through the app, in a process that can start no thread, process or server."""

import asyncio
import multiprocessing.process
import os
import threading
from contextlib import nullcontext
from pathlib import Path

import httpx

from harness.stored import history_of
from tests.games import seeded
from yatzy.phone.app import PhoneApp
from yatzy.solver import host
from yatzy.web.site import SiteSettings


def forbid(*_):
    raise AssertionError("the app must run on one thread")


class OneThreadRunner:
    """It does everything on the spot, where a phone has workers for the long jobs."""

    def __init__(self):
        self.packs = set()

    async def blocking(self, work, /, *args, **kwargs):
        return work(*args, **kwargs)

    async def job(self, queue, work, progress=None):
        return work(progress) if progress else work()

    async def load(self, pack):
        self.packs |= {pack} - {"rest"}


async def play(client):
    players = [{"name": "Ida", "hints": True}, {"name": "Robot", "computer": "perfect"}]
    wish = {"players": players, "rules": "forced"}
    state = (await client.post("/api/tables", json=wish)).json()
    url = f"/api/tables/{state['id']}"
    client.headers["Authorization"] = f"Bearer {state['token']}"
    while (state := (await client.get(url)).json())["status"] == "playing":
        await asyncio.sleep(0)
        if state["current"] != 0:
            continue
        move = {"type": "roll"}
        if state["dice"]:
            options = (await client.post(f"{url}/hint")).json()["options"]
            if not options:
                continue
            box, keep = options[0]["box"], options[0]["keep"]
            move = {"type": "score", "box": box} if box else {"type": "roll", "keep": keep}
        command = {"id": str(state["version"]), "version": state["version"], **move}
        (await client.post(f"{url}/commands", json=command)).raise_for_status()
    return state


async def evening():
    settings = SiteSettings(roller=seeded(1), computer_seconds=0)
    runner = OneThreadRunner()
    app = PhoneApp(Path(os.environ["YATZY_HOME"]), runner, settings)
    transport = httpx.ASGITransport(app)
    async with httpx.AsyncClient(transport=transport, base_url="http://phone") as client:
        state = await play(client)
        assert [len(player["boxes"]) for player in state["players"]] == [15, 15]
        assert history_of(app.site).latest().seats[0].who.hints_used >= 15
        review = await client.get(f"/t/{state['id']}/review")
        assert 'id="verdict"' in review.text
        record = (await client.get("/history/export")).content
        await client.post(f"/history/games/{state['game']}/delete")
        assert history_of(app.site).finished() == []
        assert runner.packs == set()
        # Starlette would hand a file this large to a thread.
        large = record + b" " * 2_000_000
        held = await client.post("/history/import", files={"file": ("backup.json", large)})
        await client.post(held.headers["location"])
        assert [game.id for game in history_of(app.site).finished()] == [state["game"]]
        assert runner.packs == {"sheets"}
        (await client.get("/referee")).raise_for_status()
        assert runner.packs == {"sheets", "referee"}


if __name__ == "__main__":
    # On a computer the solver's host spreads its work over threads. On a phone it does this.
    host.parallel_map = lambda threads: nullcontext(map)
    threading.Thread.start = multiprocessing.process.BaseProcess.start = forbid
    asyncio.run(evening())
