"""The snippet in the docs, in real nginx with HTTPS on loopback."""

import re
import shutil
import socket
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from tests.programs import NGINX
from tests.servers import ApiTable, eventually, following, refusal_of, serving, spare_port

DOC = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")
SNIPPET = re.search(r"```nginx\n(.*?)```", DOC, re.DOTALL)[1]
NAME = "yatzy.example.org"
# The server's own timeout is short, so that only the snippet's can let a slow answer through.
CONFIG = """
daemon off; master_process off; pid pid; events {{}}
http {{
    access_log off; client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path other; uwsgi_temp_path other; scgi_temp_path other;
    server {{
        listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
        proxy_read_timeout 200ms;
        {snippet}
    }}
}}
"""
CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes "
    f"-subj /CN={NAME} -keyout key.pem -out cert.pem"
)

pytestmark = [NGINX.needed, pytest.mark.skipif(not shutil.which("openssl"), reason="no openssl")]


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    """The site, and the port that nginx has in front of it."""
    folder = tmp_path_factory.mktemp("nginx")
    port = spare_port()
    subprocess.run(CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
    settings = {"public_url": f"https://{NAME}:{port}", "heartbeat_seconds": 0.5}
    with serving(folder / "home", **settings) as site:
        snippet = SNIPPET.replace("http://127.0.0.1:8374", site.local_url)
        assert site.local_url in snippet
        (folder / "nginx.conf").write_text(CONFIG.format(port=port, snippet=snippet))
        with subprocess.Popen(
            [NGINX.find(), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        ) as nginx:
            try:
                eventually(lambda: nginx.poll() is not None or is_listening(port))
                assert nginx.poll() is None
                yield site, port
            finally:
                nginx.terminate()


@pytest.fixture
def visitor(proxied):
    site, port = proxied
    headers = {"Host": f"{NAME}:{port}", "Origin": site.settings.public_url}
    url = f"https://127.0.0.1:{port}"
    with httpx.Client(base_url=url, headers=headers, verify=False, trust_env=False) as client:
        client.timeout = 60
        yield client


def test_a_game_is_played_and_followed(proxied, visitor):
    site, _ = proxied
    assert refusal_of(visitor.get("/")) == (403, "key_needed")
    cookies = visitor.get("/", params={"key": site.key}).headers.get_list("set-cookie")
    assert [line.endswith("; Secure") for line in cookies] == [True, True]
    table = ApiTable.new(visitor)
    with following(visitor, f"{table.url}/events") as states:
        assert next(states) == table.state
        assert table.do("roll") == next(states)


def test_a_long_silence_is_waited_out(proxied, visitor):
    visitor.headers["X-Yatzy-Key"] = proxied[0].key
    with visitor.stream("GET", f"{ApiTable.new(visitor).url}/events") as answer:
        assert "event: heartbeat" in answer.iter_lines()


def test_an_import_larger_than_nginx_likes_gets_through(proxied, visitor):
    visitor.headers["X-Yatzy-Key"] = proxied[0].key
    table = ApiTable.new(visitor)
    table.do("roll")
    record = visitor.get("/api/history/export", params={"game": table.id}).content
    answer = visitor.post("/api/history/import", content=record + b" " * 3_000_000)
    assert len(answer.json()["known"]) == 1


def first_line(port, request):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    with context.wrap_socket(socket.create_connection(("127.0.0.1", port), 20)) as connection:
        connection.sendall(request.encode())
        return connection.recv(1000).decode().splitlines()[0]


def test_a_strangers_upload_is_refused_before_it_is_sent(proxied):
    head = f"POST /api/history/import HTTP/1.1\r\nHost: {NAME}\r\nContent-Length: 60000000\r\n\r\n"
    assert first_line(proxied[1], head + "x" * 1000) == "HTTP/1.1 403 Forbidden"


def test_the_name_gets_through_without_a_host_header_as_under_http_3(proxied):
    assert first_line(proxied[1], f"GET https://{NAME}/rules HTTP/1.0\r\n\r\n") == "HTTP/1.1 200 OK"
