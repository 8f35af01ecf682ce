"""The real `yatzy serve` process."""

import mimetypes
import shlex
import socket
import sys
from contextlib import ExitStack
from importlib.resources import files

import psutil
import pytest

from harness.server_process import ServerProcess
from tests.servers import ApiTable, client_for, following, serving
from yatzy.engine import InvalidInput


def yatzy_after(setup):
    return sys.executable, "-c", f"{setup}\nfrom yatzy.cli import main\nmain()"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_ends_streams_and_half_sent_requests_cleanly_and_wasmtime_was_never_loaded(home):
    tell = "import atexit, sys; atexit.register(lambda: print('wasmtime' in sys.modules))"
    with (
        ServerProcess(home, command=yatzy_after(tell)) as server,
        client_for(server) as client,
        socket.create_connection(("127.0.0.1", server.port)) as half_sent,
        ExitStack() as stack,
    ):
        assert "Let phones join" in server.greeting
        half_sent.sendall(
            b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n"
        )
        table = ApiTable.new(client, ["Ida", {"name": "Robot", "computer": "good"}])
        urls = [f"{table.url}/events", f"/t/{table.id}/live"] * 3
        streams = [stack.enter_context(following(client, url)) for url in urls]
        assert [next(stream)["version"] for stream in streams] == [0] * 6
        assert client.get("/").is_success
        assert not psutil.Process(server.process.pid).children()
        server.interrupt()
        assert [list(stream) for stream in streams] == [[]] * 6
        assert (server.process.returncode, server.errors) == (0, "")
        assert server.process.stdout.read().splitlines()[-2:] == [
            "Thanks for playing. Everything is saved.",
            "False",
        ]


def test_with_the_usual_port_taken_it_says_so_and_prints_a_link_for_phones(home):
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        taken = other_program.getsockname()[1]
        setup = f"""
import socket
from yatzy.server import network, site
site.DEFAULT_PORT = {taken}
network.listen_beside = lambda _: socket.create_server(("127.0.0.1", 0))
network.lan_addresses = lambda: ["192.168.1.20"]"""
        with ServerProcess(home, "--lan", command=yatzy_after(setup)) as server:
            assert f"Port {taken} is taken" in server.greeting
            assert "http://192.168.1.20:" in server.greeting
            assert f"/?key={(home / 'key').read_text()}" in server.greeting
            assert server.greeting.count("█") > 100
            with client_for(server) as client:
                assert client.get("/").is_success


def test_behind_a_proxy_no_other_port_will_do(home):
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        settings = {"port": other_program.getsockname()[1], "public_url": "https://example.org"}
        with pytest.raises(InvalidInput, match="cannot open a port"), serving(home, **settings):
            pass


def test_a_second_start_opens_the_first_ones_page(site, yatzy, tmp_path):
    browser = tmp_path / "browser.py"
    browser.write_text("import sys; open('opened', 'w').write(sys.argv[1])")
    second = yatzy(env={"BROWSER": shlex.join([sys.executable, str(browser), "%s"])})
    assert (second.returncode, (tmp_path / "opened").read_text()) == (2, site.local_url)
    assert "already running" in second.stderr


def test_a_static_files_type_is_right_whatever_the_system_calls_it(client, monkeypatch):
    wanted = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
    wanted[".woff2"] = "font/woff2"
    mimetypes.init()
    for suffix in wanted:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("base.css")[0] == "text/plain"
    static = files("yatzy.web") / "static"
    for file in [*static.glob("*.*"), *static.glob("fonts/*.woff2")]:
        kind = client.get(f"/static/{file.relative_to(static).as_posix()}").headers["content-type"]
        assert kind.partition(";")[0] == wanted[file.suffix], file.name


def test_a_failed_accept_costs_only_that_connection(site, client, monkeypatch):
    accept, faults = socket.socket.accept, [ConnectionResetError()]

    def failing_once(listener):
        if faults:
            raise faults.pop()
        return accept(listener)

    monkeypatch.setattr(socket.socket, "accept", failing_once)
    assert client.get("/").is_success
    # Windows' default loop never calls it, so this fails there if that loop is used.
    assert not faults
