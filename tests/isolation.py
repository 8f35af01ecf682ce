"""Running tests in a network namespace of their own."""

import os
import subprocess
import sys

import pytest

from harness.network import ISOLATED, PATH, can_isolate


def run_isolated(tests, **variables):
    if not can_isolate():
        pytest.skip("this machine does not allow network namespaces")
    env = {**os.environ, "PATH": PATH, **variables}
    command = [*ISOLATED, sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", tests]
    run = subprocess.run(command, env=env, capture_output=True, text=True, timeout=1800)
    assert run.returncode == 0, run.stdout + run.stderr
    assert "skipped" not in run.stdout.splitlines()[-1]


def with_the_app_in_isolation(test):
    """The test starts a pytest in a new namespace, where it finds itself and runs as written."""
    if "BUILT_APP" in os.environ:
        return test

    def start(request, built):
        run_isolated(f"{request.path}::{request.node.name}", BUILT_APP=str(built))

    return start
