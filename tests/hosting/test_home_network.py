from pathlib import Path

from tests.isolation import run_isolated
from tests.programs import IPROUTE


@IPROUTE.needed
def test_a_guest_on_a_real_second_address():
    run_isolated(Path(__file__).with_name("home_network.py"))
