"""Runs the kernels of a module and prints a verdict on each. It is a process of its own, since a driver may crash.

usage: device.py MODULE plain|failing SEED...
"""

import array
import ctypes as c
import os
import pathlib
import re
import signal
import sys
import tempfile

from failing import FailingProgram
from program import GROUPS, Program

sys.path.insert(0, str(pathlib.Path(__file__).parents[3] / "runtime-check" / "bench"))
from opencl import MEM_COPY_HOST_PTR, Device  # noqa: E402

LIMIT_S, MAX_PRINTED = 60, 16


def tells_of(printed: str, failed: set[int], width: int) -> bool:
    """Whether the lines name the items that have failed, up to the limit."""
    lines = re.findall(r"error: work-item (\d+)(?:,(\d+))? of 'k\d+' failed: abort", printed)
    named = {int(x) + int(y or 0) * width for x, y in lines}
    return named <= failed and len(named) >= min(len(failed), MAX_PRINTED) and len(lines) == printed.count("\n")


def main(module: str, kind: str, *seeds: str) -> None:
    # The kernels print to the standard output.
    verdicts, printed = os.fdopen(os.dup(1), "w"), tempfile.NamedTemporaryFile()
    os.dup2(os.open(printed.name, os.O_WRONLY), 1)
    device = Device()
    signal.alarm(5 * LIMIT_S)
    built = device.build_program(pathlib.Path(module).read_bytes())
    for program in map(FailingProgram if kind == "failing" else Program, map(int, seeds)):
        signal.alarm(LIMIT_S)
        kernel = device.create("clCreateKernel", built, program.name.encode())
        data = array.array("I", program.data).tobytes()
        size = c.c_size_t(len(data))
        buffer = device.create("clCreateBuffer", device.context, c.c_uint64(MEM_COPY_HOST_PTR), size, data)
        numbers = (c.c_uint32(program.argument), c.c_uint32(program.count), (c.c_uint32 * 4)(*program.sizes))
        for at, value in enumerate((buffer, *numbers)):
            device.call("clSetKernelArg", kernel, at, c.c_size_t(c.sizeof(value)), c.byref(value))
        pair, width = c.c_size_t * 2, program.group // program.height
        if program.height == 1:
            grid = (1, None, pair(GROUPS * width), pair(width))
        else:
            grid = (2, None, pair(width, GROUPS * program.height), pair(width, program.height))
        device.call("clEnqueueNDRangeKernel", device.queue, kernel, *grid, 0, None, None)
        result = (c.c_uint32 * len(program.data))()
        device.call("clEnqueueReadBuffer", device.queue, buffer, 1, c.c_size_t(0), size, result, 0, None, None)
        device.call("clFinish", device.queue)
        c.CDLL(None).fflush(None)
        words, failed = program.expected(result[13])
        is_told = tells_of(printed.read().decode(), failed, width)
        print("wrong" if list(result) != words else "right" if is_told else "misreported", file=verdicts, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
