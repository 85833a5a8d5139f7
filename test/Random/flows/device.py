"""Runs the kernels of a module and prints a verdict on each. It is a process of its own, since a driver may crash.

usage: device.py MODULE SEED...
"""

import array
import ctypes as c
import pathlib
import signal
import sys

from program import GROUPS, Program

sys.path.insert(0, str(pathlib.Path(__file__).parents[3] / "runtime-check" / "bench"))
from opencl import MEM_COPY_HOST_PTR, Device  # noqa: E402

LIMIT_S = 60


def main(module: str, *seeds: str) -> None:
    device = Device()
    signal.alarm(5 * LIMIT_S)
    built = device.build_program(pathlib.Path(module).read_bytes())
    for program in map(Program, map(int, seeds)):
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
        print("right" if list(result) == program.expected() else "wrong", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
