"""These only announce a connection to Python's audit hooks. None is made."""

import subprocess
import sys

import pytest

from tests.support.running import SHEAF


@pytest.mark.parametrize(
    "event", [("socket.getaddrinfo", "host.invalid", 443), ("socket.connect", None, ("192.0.2.1", 443))]
)
def test_a_test_cannot_leave_loopback(event):
    with pytest.raises(ConnectionRefusedError):
        sys.audit(*event)


def test_a_started_command_cannot_leave_loopback():
    code = SHEAF[-1].replace("main()", "sys.audit('socket.getaddrinfo', 'host.invalid')")
    ran = subprocess.run([*SHEAF[:-1], code], capture_output=True, text=True)
    assert "Tests stay on loopback" in ran.stderr
