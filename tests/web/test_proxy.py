"""The nginx example of docs/operations.md, on loopback with a certificate of its own."""

import re
import shutil
import socket
import ssl
import subprocess
import time

import httpx
import pytest

from scripts.lib.throwaway import ROOT
from tests.judge.kit import kanly, played, stored
from tests.web.site import JUDGE_TOKEN

TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@pytest.fixture
def proxied(served, tmp_path):
    if not (shutil.which("nginx") and shutil.which("openssl")):
        pytest.skip("nginx or openssl is not installed, so the example of a TLS proxy is not tested.")
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -keyout dune.key -out dune.pem -subj /CN=kanly -addext"
    subprocess.run([*certify.split(), "subjectAltName=IP:127.0.0.1"], cwd=tmp_path, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (example,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/operations.md").read_text("utf-8"), re.DOTALL)
    example = re.sub(r":800[12]\b", f":{served[0].port}", example).replace("/etc/ssl", str(tmp_path))
    example = example.replace("listen 443", f"listen 127.0.0.1:{port}")
    scratch = "".join(f"{kind}_temp_path {tmp_path};" for kind in TEMPORARY)
    alone = f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
    (tmp_path / "nginx.conf").write_text(f"{alone} http {{ access_log off; {scratch} {example} }}")
    with subprocess.Popen(["nginx", "-e", tmp_path / "errors", "-c", tmp_path / "nginx.conf"]) as nginx:
        try:
            while not (tmp_path / "pid").exists():
                assert nginx.poll() is None, (tmp_path / "errors").read_text()
                time.sleep(0.05)
            trusted = ssl.create_default_context(cafile=tmp_path / "dune.pem")
            with httpx.Client(
                base_url=f"https://127.0.0.1:{port}", verify=trusted, trust_env=False, timeout=60
            ) as http:
                yield http
        finally:
            nginx.terminate()


def test_streams_redirects_and_a_long_export_pass_the_proxy(proxied, tmp_path):
    wanted = {"player": {"name": "Paul"}, "bots": [{"level": "easy"}], "start": True}
    table = proxied.post("/api/games", json=wanted).raise_for_status().json()
    game, seat = f"/api/games/{table['game']}", {"Authorization": f"Bearer {table['token']}"}
    with proxied.stream("GET", f"{game}/events", headers=seat) as stream:
        lines = stream.iter_lines()
        assert "event: ready" in lines
        proxied.post(f"{game}/talk", headers=seat, json={"text": "Through the proxy"}).raise_for_status()
        assert any("Through the proxy" in line for line in lines)

    assert proxied.get("/api/games/").headers["location"] == proxied.base_url.join("/api/games")

    db = str(tmp_path / "other.db")
    export = kanly("export", stored(db, played()), "-o", "-", "--db", db).stdout_bytes + (b" " * 1023 + b"\n") * 1024
    audited = proxied.post("/api/audit", content=export, headers={"Authorization": f"Bearer {JUDGE_TOKEN}"})
    assert audited.json().get("verdict") == "sound", audited.text
