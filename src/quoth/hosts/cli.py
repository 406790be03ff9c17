"""The `quoth` command: its arguments and exit status. What each command does loads only when it runs."""

import argparse
import atexit
import errno
import gc
import io
import os
import signal
import sys
from contextlib import suppress
from typing import Any, NoReturn

from quoth import __version__
from quoth.errors import QuothError, UsageError
from quoth.hosts.tools import FETCH, SEARCH, Tool

FAILURE, WRONG_USAGE, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141
DEFAULT_JOBS = 16


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{' '.join(message.split())}", f"See `{self.prog} --help`.")


def main() -> NoReturn:
    status: int | None = None
    atexit.register(lambda: status is None or _skip_teardown(status))  # The first to register runs last.
    is_output_closed = sys.stdout is None
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed, as by `<&-`
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would use its code page, and turn CR LF into CR CR LF
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    try:
        if is_output_closed:
            raise UsageError("Standard output is closed", "Send it to a file or a pipe.")
        arguments = _parser().parse_args()
        # Imports make no garbage, yet collecting during them is a tenth of a short run. A server must free its own.
        gc.set_threshold(50_000 if arguments.command == "serve" else 300_000)
        from quoth.hosts import commands

        for ending in (signal.SIGINT, signal.SIGTERM):  # An MCP client may end its server with the second.
            if signal.getsignal(ending) is not signal.SIG_IGN:
                signal.signal(ending, _exit_at_once)
        status = commands.run(arguments)
        sys.stdout.flush()
    except QuothError as error:
        print(f"quoth: {error}", file=sys.stderr)
        status = WRONG_USAGE if isinstance(error, UsageError) else FAILURE
    except KeyboardInterrupt:
        status = INTERRUPTED
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        is_closed = isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL)
        status = PIPE_CLOSED if is_closed else FAILURE  # the first is as after `| head`
        if status == FAILURE:
            print(f"quoth: {error.strerror or error}. Check the disk and where the output goes.", file=sys.stderr)
    sys.exit(status)


def _skip_teardown(status: int) -> NoReturn:
    """Freeing each module and object of a process that is about to go is a tenth of a short run."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(status)


def _exit_at_once(signal_number: int, _: object) -> NoReturn:
    """An orderly exit would wait for threads and blocked reads. Workers and browsers end with the process."""
    from quoth.net.trust import remove_bundles

    remove_bundles()
    os._exit(128 + signal_number)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="quoth", description="Web search and fetch for AI agents.")
    parser.add_argument("--version", action="version", version=f"quoth {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    search = commands.add_parser("search", help="search the web")
    search.add_argument("query", nargs="+", metavar="QUERY")
    _add_options(search, SEARCH)
    search.add_argument("--engines", help="Only these engines, comma-separated")

    fetch = commands.add_parser("fetch", help="read pages or files as Markdown")
    fetch.add_argument("targets", nargs="*", metavar="TARGET", help="A URL, a path, or - for standard input")
    _add_options(fetch, FETCH, max_chars="Size limit. Default: everything, or 6000 with --query")
    fetch.add_argument("--fresh", action="store_true", help="Bypass the cache")
    fetch.add_argument("--list", metavar="FILE", help="Also the targets in this file, one a row; - for standard input")
    fetch.add_argument("--jobs", type=int, default=DEFAULT_JOBS, help=f"Targets at a time, default {DEFAULT_JOBS}")

    serve = commands.add_parser("serve", help="run the MCP server, on stdio by default")
    serve.add_argument(
        "--http", nargs="?", const="", metavar="HOST:PORT", help="Streamable HTTP at /mcp (127.0.0.1:8000)"
    )

    doctor = commands.add_parser("doctor", help="try each engine, the proxy, the renderer and the store")
    doctor.add_argument("--sites", action="store_true", help="Try each site's route instead")
    cache = commands.add_parser("cache", help="show or empty the cache")
    cache.add_argument("action", choices=("info", "clear"))
    for command in (search, fetch, doctor, cache):
        command.add_argument("--json", action="store_true", help="One JSON object a line")
    return parser


def _add_options(command: argparse.ArgumentParser, tool: Tool, **descriptions: str) -> None:
    for parameter in tool.parameters[1:]:
        form: dict[str, Any] = {"type": parameter.type, "choices": parameter.choices or None}
        command.add_argument(
            f"--{parameter.name.replace('_', '-')}",
            help=descriptions.get(parameter.name, parameter.description),
            **({"action": "store_true"} if parameter.type is bool else form),
        )
