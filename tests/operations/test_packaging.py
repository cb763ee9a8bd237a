"""Installed outside the checkout, `niutally serve` has its pages, static files and translations."""

import re
import shutil
import signal
import subprocess
import sys

import httpx
import pytest

from tests.servers import ROOT, Installation, unavailable

pytestmark = pytest.mark.operations


def uv(*words):
    subprocess.run([shutil.which("uv") or unavailable("no uv on PATH"), "-q", *map(str, words)], check=True, cwd=ROOT)


def a_wheel(folder):
    # By way of the source distribution, so that nothing left lying in the checkout can help.
    uv("build", "--out-dir", folder)
    return next(folder.glob("*.whl"))


def the_git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [a_wheel, the_git_url])
def test_an_installed_copy_serves(tmp_path, source, monkeypatch):
    environment = tmp_path / "environment"
    uv("venv", "--python", sys.executable, environment)
    uv("pip", "install", "--python", environment, source(tmp_path))
    monkeypatch.chdir(tmp_path)
    installation = Installation(tmp_path / "installation")
    installation.command = lambda *words: [str(environment / "bin" / "niutally"), *map(str, words)]

    try:
        installation.start("--demo")
        with httpx.Client(base_url=installation.url, trust_env=False, follow_redirects=True, timeout=60) as browser:
            for language, words in (("zh-CN", "没有这个接口"), ("zh-TW", "沒有這個"), ("en", "no such route")):
                assert words in browser.get("/api/v1/nowhere/", headers={"Accept-Language": language}).json()["detail"]
            for path in ("/", "/admin/", "/api/v1/docs/", installation.one_time_link()):
                page = browser.get(path).raise_for_status().text
                files = re.findall(r'"(/static/[^"]+|/pad/words/[^"]+)"', page)
                assert files and all(browser.get(file).status_code == 200 for file in files), path
            assert "登录" in browser.get("/signin/").text
            token = re.search(r"nt_[\w-]+", installation.output)[0]
        with installation.client(token, "demo") as demo:
            assert len(demo.get("standings/?game=niugui").json()["results"]) == 12
    finally:
        installation.stop(signal.SIGKILL)
