"""The examples in the docs, run as they stand against the real program, and the page that shows the API."""

import os
import re
import shutil
import signal
import subprocess
import sys

import httpx
import pytest

from tests.cast import BLACK_SWEEP
from tests.servers import ROOT, Installation, free_port, scratch_database_url, unavailable, wait_until

pytestmark = pytest.mark.slow

RUNNERS = {
    "sh": ["bash", "-euo", "pipefail", "-c"],
    "python": [sys.executable, "-c"],
    "js": ["node", "--input-type=module", "-e"],
}
AS_A_MINI_PROGRAM = ["node", str(ROOT / "tests" / "scripts" / "mini-program.js")]
NEEDS = {"sh": ["bash", "curl", "jq"], "python": [], "js": ["node"]}


def example(page, language):
    """The page's first block in that language, and the output shown after it."""
    text = (ROOT / "docs" / "apps" / page).read_text(encoding="utf-8")
    [found, *_] = re.findall(rf"^```{language}\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", text, re.DOTALL | re.MULTILINE)
    for program in NEEDS[language]:
        shutil.which(program) or unavailable(f"no {program} on PATH")
    return [*(AS_A_MINI_PROGRAM if "wx.request" in found[0] else RUNNERS[language]), found[0]], found[1]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with scratch_database_url() as url:
        made = Installation(tmp_path_factory.mktemp("docs"), url, NIUTALLY_WEBHOOK_NETWORKS="127.0.0.1")
        made.token = made.create_club()
        with made.start().client(made.token) as made.api:
            session = made.api.post(
                "sessions/", json={"game": "niugui", "players": [{"name": each} for each in "ABCD"]}
            )
            made.api.post(f"sessions/{session.json()['id']}/rounds/", json=BLACK_SWEEP).raise_for_status()
            yield made
        made.stop(signal.SIGKILL)


@pytest.mark.parametrize(
    ("page", "language"),
    [*(("api.md", each) for each in RUNNERS), ("events.md", "js"), ("api.zh.md", "sh"), ("api.zh.md", "js")],
)
def test_an_example_prints_what_the_page_shows(server, page, language):
    command, shown = example(page, language)
    environment = {**os.environ, "NIUTALLY_URL": server.url, "NIUTALLY_TOKEN": server.token, "no_proxy": "127.0.0.1"}
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", timeout=120)
    assert (done.returncode, done.stdout) == (0, shown), done.stderr


def test_the_mini_programs_stand_in_refuses_a_plain_patch(server):
    [*runner, script], _shown = example("api.zh.md", "js")
    environment = {**os.environ, "NIUTALLY_URL": server.url, "NIUTALLY_TOKEN": server.token, "no_proxy": "127.0.0.1"}
    naive = script.replace('if (method === "PATCH")', "if (false)").replace(
        "evening();", "evening().catch(console.log)"
    )

    assert "method is invalid" in subprocess.check_output([*runner, naive], env=environment, text=True, timeout=120)


def test_the_example_receiver_takes_a_real_webhook_and_no_forgery(server):
    url = f"http://127.0.0.1:{(port := free_port())}/"
    hook = server.api.post("webhooks/", json={"url": url, "kinds": ["player.erased"]}).json()

    def forge():
        try:
            return httpx.post(url, json={}, trust_env=False).status_code
        except httpx.TransportError:
            return None

    def statuses():
        return [each["status"] for each in server.api.get(f"webhooks/{hook['id']}/deliveries/").json()["results"]]

    environment = {**os.environ, "WEBHOOK_SECRET": hook["secret"], "PORT": str(port)}
    with subprocess.Popen(example("webhooks.md", "python")[0], env=environment, stdout=subprocess.PIPE) as receiver:
        try:
            assert wait_until(forge, "the receiver to start") == 401
            server.api.post(f"webhooks/{hook['id']}/test/")
            wait_until(lambda: statuses() == ["delivered"], "the test event")
        finally:
            receiver.kill()
        assert receiver.stdout.read() == b"webhook.test {}\n"


def test_the_docs_page_needs_nothing_but_the_server_and_can_try_a_route(server, chromium):
    elsewhere = []

    def only_ours(route):
        if route.request.url.startswith(server.url):
            return route.continue_()
        elsewhere.append(route.request.url)
        return route.abort()

    with chromium.new_context() as context:
        context.set_default_timeout(90_000)
        context.route("**/*", only_ours)
        page = context.new_page()
        page.goto(f"{server.url}/api/v1/docs/#/games/settle_round")
        page.get_by_role("button", name="Try it out").click()
        page.locator("tr[data-param-name=game] select").select_option("niugui")
        with page.expect_response("**/settle/") as answer:
            page.get_by_role("button", name="Execute").click()
        assert answer.value.json()["scores"] == [2, -2, 2, -2]
    assert elsewhere == []
