"""Gathers the commands, and turns every refusal into one line and exit code 2."""

import io
import pkgutil
import sys
from importlib import import_module
from typing import NoReturn

import typer

from yatzy.cli import commands
from yatzy.cli.common import HELP
from yatzy.engine import YatzyError
from yatzy.i18n import printable

_DEFAULT_COMMAND = "serve"


def build_app() -> typer.Typer:
    app = typer.Typer(help=HELP("cli.about"), add_completion=False, pretty_exceptions_enable=False)
    for module in pkgutil.iter_modules(commands.__path__):
        app.add_typer(import_module(f"{commands.__name__}.{module.name}").app)
    return app


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    arguments = sys.argv[1:]
    if arguments == ["--version"]:
        return _print_version()
    try:
        sys.exit(build_app()(_command_first(arguments), prog_name="yatzy", standalone_mode=False))
    except YatzyError as error:
        _refuse(HELP.error(error))
    except typer.TyperException as error:
        _refuse(_usage_text(error))
    except (typer.Abort, KeyboardInterrupt):
        sys.exit(130)


def _print_version() -> None:
    from importlib.metadata import version

    print(f"yatzy {version('yatzy')}")


def _command_first(arguments: list[str]) -> list[str]:
    """`yatzy --lan` means `yatzy serve --lan`, and `--lang` may come before the command."""
    if arguments[:1] == ["--lang"] and len(arguments) > 1:
        return _command_first(arguments[2:]) + arguments[:2]
    if arguments and arguments[0].startswith("--lang="):
        return _command_first(arguments[1:]) + arguments[:1]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        return [_DEFAULT_COMMAND, *arguments]
    return arguments


def _usage_text(error: typer.TyperException) -> str:
    """Typer only speaks English, so Danish names the culprit in words of our own."""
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
