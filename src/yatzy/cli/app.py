"""Gathers the commands, and turns every refusal into one line and exit code 2."""

import atexit
import gc
import pkgutil
import sys
from contextlib import nullcontext
from importlib import import_module
from typing import NoReturn

import typer

from yatzy.cli import commands
from yatzy.cli.common import HELP
from yatzy.cli.output import flush_output, prepare_streams
from yatzy.cli.spinner import spinning
from yatzy.engine import YatzyError
from yatzy.i18n import printable

_DEFAULT_COMMAND = "serve"
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def build_app() -> typer.Typer:
    """The command line, with every module in `commands`."""
    app = typer.Typer(help=HELP("cli.about"), add_completion=False, pretty_exceptions_enable=False)
    for module in pkgutil.iter_modules(commands.__path__):
        app.add_typer(import_module(f"{commands.__name__}.{module.name}").app)
    return app


def main() -> None:
    """Run the command that the arguments name, and exit with its code."""
    prepare_streams()
    # At Python's usual pace, the collector walks the libraries again and again as they load.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Python's last collection would walk every loaded library, and keep the prompt waiting.
    atexit.register(gc.freeze)
    try:
        sys.exit(_run(_command_first(sys.argv[1:])))
    except YatzyError as error:
        _refuse(HELP.error(error))
    except typer.TyperException as error:
        _refuse(_usage_text(error))
    except (typer.Abort, KeyboardInterrupt):
        sys.exit(130)
    except BrokenPipeError:
        sys.exit(1)
    except OSError as error:
        _refuse(HELP("cli.system_error", reason=str(error)))


def _run(arguments: list[str]) -> int | None:
    """The exit code, if the command gave one."""
    try:
        if arguments == ["--version"]:
            _print_version()
            return 0
        with spinning(HELP("cli.working")) if _may_spin(arguments) else nullcontext():
            code: int | None = build_app()(arguments, prog_name="yatzy", standalone_mode=False)
        return code
    finally:
        flush_output()


def _may_spin(arguments: list[str]) -> bool:
    """Not for a program, and not over a file that someone is typing in."""
    return "--json" not in arguments and not ("-" in arguments and sys.stdin.isatty())


def _print_version() -> None:
    from importlib.metadata import version

    print(f"yatzy {version('yatzy')}")


def _command_first(arguments: list[str]) -> list[str]:
    """`yatzy --lan` means `yatzy serve --lan`, and `--lang` may come before the command."""
    first = arguments[0] if arguments else ""
    start = 2 if first == "--lang" else 1 if first.startswith("--lang=") else 0
    language, rest = arguments[:start], arguments[start:]
    if rest[:1] in (["--help"], ["--version"]):
        return rest[:1]
    if not rest or rest[0].startswith("-"):
        return [_DEFAULT_COMMAND, *arguments]
    return [rest[0], *language, *rest[1:]]


def _usage_text(error: typer.TyperException) -> str:
    """Typer only speaks English, so other languages name the culprit in words of our own."""
    parameter = getattr(error, "param", None)
    culprit = getattr(error, "option_name", None)
    if parameter is not None:
        is_option = parameter.param_type_name == "option"
        culprit = parameter.opts[0] if is_option else parameter.name.upper()
    key = f"cli.usage.{type(error).__name__}"
    return HELP(
        key if culprit and HELP.has(key) else "cli.usage.other",
        name=culprit,
        english=error.format_message(),
    )


def _refuse(message: str) -> NoReturn:
    print(printable(" ".join(message.split())), file=sys.stderr)
    sys.exit(2)
