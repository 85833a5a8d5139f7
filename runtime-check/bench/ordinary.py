"""Times kernels that need no legalizer, as the tool compiles them with no option and as `llc` does alone."""

import array
import ctypes as c
import random
import re
import subprocess
import time
from pathlib import Path

from opencl import MEM_COPY_HOST_PTR, Device
from run_time import bitcode_of

SIDE, GROUP_SIDE, LAUNCHES = 256, 16, 25
ALONE = ["llc-22", "-O0", "-filetype=obj", "-", "-o", "-"]
LEGALIZED = ["spirv-legalize", "-", "-o", "-"]
CHECKED = "static size_t checked(size_t at, int n) { if (at >= 4 * n * n) __builtin_trap(); return at; }\n"


def launch(device: Device, kernel: c.c_void_p, data: bytes) -> tuple[bytes, int]:
    """The output of one launch, and the nanoseconds for which the driver's threads ran."""
    size = c.c_size_t(len(data))
    buffers = [device.create("clCreateBuffer", device.context, c.c_uint64(MEM_COPY_HOST_PTR), size, data) for _ in "io"]
    arguments: list[c.c_void_p | c.c_int] = [*buffers, c.c_int(SIDE)]
    for at, value in enumerate(arguments):
        device.call("clSetKernelArg", kernel, at, c.c_size_t(c.sizeof(value)), c.byref(value))
    pair, start = c.c_size_t * 2, time.process_time_ns()
    grid = (2, None, pair(SIDE, SIDE), pair(GROUP_SIDE, GROUP_SIDE))
    device.call("clEnqueueNDRangeKernel", device.queue, kernel, *grid, 0, None, None)
    device.call("clFinish", device.queue)
    spent, result = time.process_time_ns() - start, c.create_string_buffer(len(data))
    device.call("clEnqueueReadBuffer", device.queue, buffers[1], 1, c.c_size_t(0), size, result, 0, None, None)
    for buffer in buffers:
        device.call("clReleaseMemObject", buffer)
    return result.raw, spent


def with_checks(source: str) -> str:
    """Each access to a buffer gets a bounds check that never fails."""
    return CHECKED + re.sub(r"\b(in|out)\[([^][]*)\]", r"\1[checked(\2, n)]", source)


def measure(device: Device, path: Path, is_checked: bool) -> float:
    source = path.read_text()
    alone, legalized = (
        device.build(subprocess.check_output(tool, input=bitcode_of(text, "-cl-std=CL3.0")))
        for tool, text in ((ALONE, source), (LEGALIZED, with_checks(source) if is_checked else source))
    )
    # Sums of small whole numbers are exact, whether or not a driver fuses them.
    data = array.array("f", random.Random(1).choices(range(4), k=4 * SIDE * SIDE)).tobytes()
    # The two take turns, so that a busy moment slows both.
    pairs = [(launch(device, alone, data), launch(device, legalized, data)) for _ in range(LAUNCHES)]
    if any(want != got or got == data for (want, _), (got, _) in pairs):
        raise RuntimeError(f"{path.stem}: the results differ")
    return min(ours for _, (_, ours) in pairs) / min(theirs for (_, theirs), _ in pairs)


def measure_all(device: Device, is_checked: bool = False) -> dict[str, dict[str, float]]:
    paths = sorted((Path(__file__).parent / "ordinary").glob("*.cl"))
    return {path.stem: {"time / `llc` alone": measure(device, path, is_checked)} for path in paths}
