"""WebKitGTK under Xvfb, driven over WebDriver. It is Safari's engine, though not Safari."""

import os
import shutil
import signal
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import httpx

from tests.servers import free_port, unavailable, wait_until
from tests.system.pad.phones import LAN

# In the dialog on top, or else on the page: the last visible match with that label, name or text.
FIND = """const [selector, name] = arguments, front = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
const nameOf = (each) => each.getAttribute("aria-label") ?? (each.querySelector(".name") ?? each).textContent;
const matches = [...front.querySelectorAll(selector)];
return matches.filter((each) => each.offsetWidth && nameOf(each) === name).pop() ?? null"""
NOTE_FAULTS = """window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)))"""


@contextmanager
def _running(command, **options):
    process = subprocess.Popen(command, start_new_session=True, stderr=subprocess.DEVNULL, **options)
    try:
        yield process
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.communicate()


@contextmanager
def webkit_phone(server, *, secure=False):
    """Unless `secure`, it reaches the server as `LAN`, and is as wary of the address as a phone on a club's network."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        unavailable("needs WebKitWebDriver and Xvfb, from Debian's webkit2gtk-driver and xvfb")
    with ExitStack() as stack:
        xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "480x900x24", "-nolisten", "tcp"]
        display = stack.enter_context(_running(xvfb, stdout=subprocess.PIPE, text=True)).stdout.readline().strip()
        desktop = {"DISPLAY": f":{display}", "NO_AT_BRIDGE": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        port, environment = free_port(), {"PATH": os.environ["PATH"], "HOME": str(server.folder), "LANG": "C.UTF-8"}
        stack.enter_context(_running(["WebKitWebDriver", f"--port={port}"], env=environment | desktop))
        driver = stack.enter_context(httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False))
        wait_until(lambda: _is_up(driver), "WebKit's driver")
        yield WebKitPhone(driver, server, secure)


def _is_up(driver):
    with suppress(httpx.TransportError):
        return driver.get("/status").is_success


class WebKitPhone:
    def __init__(self, driver, server, secure):
        self.driver, self.session, self.origin = driver, "/session", server.url if secure else LAN
        proxy = {"proxyType": "manual", "httpProxy": f"127.0.0.1:{server.port}"}
        self.session += (
            "/" + self.command("", capabilities={"alwaysMatch": {} if secure else {"proxy": proxy}})["sessionId"]
        )
        self.command("/window/rect", width=440, height=880)

    def command(self, path, **body):
        answer = self.driver.post(self.session + path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def run(self, script, *arguments):
        return self.command("/execute/sync", script=script, args=arguments)

    def go(self, path):
        self.check_faults()
        self.command("/url", url=self.origin + path)
        self.run(NOTE_FAULTS)

    def check_faults(self):
        assert self.run("return window.faults ?? []") == []

    def tap(self, *names):
        for name in names:
            wait_until(lambda name=name: self._tap(name), f"a control named {name}")

    def _tap(self, name):
        # A click at no place tells the pad that the last tap is over, so that this is no double tap.
        self.run("dispatchEvent(new MouseEvent('click'))")
        control = self.run(FIND, "button:enabled, a", name)
        if not control:
            return False
        [element] = control.values()
        # A redraw can replace the control between finding and clicking it.
        return self.driver.post(f"{self.session}/element/{element}/click", json={}).is_success

    def sees(self, text):
        wait_until(lambda: text in self.run("return document.body.innerText"), f"the page to show {text}")
