"""A Windows Python under Wine, beside a copy of the project as a Windows user would have it."""

import shutil
import subprocess
from pathlib import Path

from tests.servers import ROOT, Installation, unavailable

# Wine 8 lacks this library, from which programs written in Rust (uv, calamine) take their random bytes.
RANDOM_BYTES = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class WindowsLaptop(Installation):
    def __init__(self, folder):
        if missing := [program for program in ("wine", "wineserver", "micromamba", "ld") if not shutil.which(program)]:
            unavailable(f"no {' or '.join(missing)} on PATH")
        python, self.project = folder / "python", folder / "牌友 Niutally"
        super().__init__(
            folder,
            NIUTALLY_DATA_DIR=windows_path(folder / "data"),
            WINEPREFIX=str(folder / "wine"),
            WINEPATH=f"{windows_path(python)};{windows_path(python / 'Library' / 'bin')}",
            WINEDEBUG="-all",
            # Or Wine would offer to download Mono and Gecko.
            WINEDLLOVERRIDES="mscoree=;mshtml=",
            LC_ALL="C.UTF-8",
            PYTHONIOENCODING="gbk",
            BROWSER="cmd /c echo The browser opens %s",
        )
        for name in ("VIRTUAL_ENV", "PYTHONPATH", "UV", "UV_PYTHON", "UV_PROJECT_ENVIRONMENT", "DISPLAY"):
            self.environment.pop(name, None)
        _install_python(python)
        subprocess.run(["wine", "wineboot"], env=self.environment, check=True, stdin=subprocess.DEVNULL, timeout=300)
        if not (library := folder / "wine/drive_c/windows/system32/bcryptprimitives.dll").exists():
            (folder / "random.def").write_text(RANDOM_BYTES)
            subprocess.run(["ld", "-m", "i386pep", "--shared", "-e", "0", "-o", library, folder / "random.def"])
        shutil.copytree(ROOT, self.project, ignore=shutil.ignore_patterns(".*", "tests", "node_modules", "*.mo"))

    def command(self, *words):
        if words[0] == "serve":
            words = ["cmd", "/c", "run-on-windows.bat", *words[1:]]
        else:
            words = [".uv/bin/uv.exe", "run", "--no-sync", "niutally", *words]
        # Under Wine, Python takes a pipe as its output, but not a file.
        return ["bash", "-o", "pipefail", "-c", 'wine "$@" </dev/null 2>&1 | cat', "-", *map(str, words)]

    @property
    def output(self):
        return (self.folder / "serve.log").read_text(encoding="gbk", errors="replace")

    def shut_down(self):
        """Ends every program of this laptop's own Wine."""
        subprocess.run(["wineserver", "-k"], env=self.environment)


def _install_python(folder):
    wanted = ["--platform", "win-64", "-c", "conda-forge", "python=3.11", "pip"]
    subprocess.run(["micromamba", "create", "-qy", "-p", folder, *wanted], check=True)
    # On Linux, micromamba puts pure-Python packages where Linux would look.
    for packages in Path(folder, "lib").glob("python3.*/site-packages"):
        shutil.copytree(packages, folder / "Lib" / "site-packages", dirs_exist_ok=True)
    shutil.rmtree(folder / "lib", ignore_errors=True)
