import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.programs import IPROUTE

ISOLATED = ["unshare", "--map-root-user", "--net"]
PATH = os.pathsep.join([os.environ["PATH"], "/usr/sbin", "/sbin"])


@IPROUTE.needed
def test_a_guest_on_a_real_second_address():
    env = {**os.environ, "PATH": PATH}
    if not shutil.which("unshare"):
        pytest.skip("network namespaces need Linux, with unshare")
    trial = subprocess.run([*ISOLATED, "ip", "link", "add", "type", "veth"], env=env)
    if trial.returncode:
        pytest.skip("this machine does not allow network namespaces")
    inside = Path(__file__).with_name("home_network.py")
    command = [*ISOLATED, sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", inside]
    run = subprocess.run(command, env=env, capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stdout + run.stderr
