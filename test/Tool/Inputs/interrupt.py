"""usage: interrupt.py SIGNAL COMMAND... Sends the signal once the translator hangs, and checks what is left."""

import os
import pathlib
import signal
import subprocess
import sys
import time


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    sys.exit(f"{sys.argv[1]}: waited in vain for {condition.__name__}")


def has_ended(pid):
    try:
        return "\nState:\tZ" in pathlib.Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return True


def the_translator():
    return pids.exists() and pids.read_text()


def nothing_left():
    return all(map(has_ended, pids.read_text().split())) and not os.listdir(os.environ["TMPDIR"])


number, pids = signal.Signals["SIG" + sys.argv[1]], pathlib.Path("pids")
pids.unlink(missing_ok=True)
# A test runner in the background may have these ignored.
for inherited in (signal.SIGINT, signal.SIGHUP):
    signal.signal(inherited, signal.SIG_DFL)
tool = subprocess.Popen(sys.argv[2:])
wait_until(the_translator)
assert not nothing_left()
tool.send_signal(number)
assert tool.wait() == -number
if number == signal.SIGKILL:
    wait_until(nothing_left)
assert nothing_left()
