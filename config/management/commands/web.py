from argparse import ArgumentParser
from typing import Any

import uvicorn

from config import hosts, web_server
from ledger.aside import allow_side_processes
from ledger.upkeep.commands import LedgerCommand


class Command(LedgerCommand):
    help = "Run the web server alone, for a server where migrations, the worker and beat are other processes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--processes", type=int, default=1, help="one that dies is replaced")

    def handle(self, *args: Any, host: str, port: int, processes: int, **options: Any) -> None:
        hosts.narrow_for(host)
        allow_side_processes()
        uvicorn.run(
            web_server.APPLICATION,
            host=host,
            port=port,
            workers=processes,
            # A process that is still starting on a busy machine isn't hung.
            timeout_worker_healthcheck=60,
            **web_server.OPTIONS,
        )
