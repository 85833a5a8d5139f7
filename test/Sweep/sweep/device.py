"""Runs the kernel `run` of a module or of OpenCL C. It is a process of its own, since a driver may crash.

usage: device.py PROGRAM INPUT OUTPUT_BYTES GROUPS WIDTH HEIGHT
A work-group is WIDTH by HEIGHT items. The output goes to standard output.
"""

import ctypes as c
import pathlib
import sys

sys.path.insert(0, str(pathlib.Path(__file__).parents[3] / "runtime-check" / "bench"))
from opencl import MEM_COPY_HOST_PTR, Device  # noqa: E402

FILL = b"\xa5"


def main(program, input_path, size, groups, width, height):
    device = Device()
    code = pathlib.Path(program)
    kernel = device.build(code.read_text() if code.suffix == ".cl" else code.read_bytes(), b"-cl-std=CL3.0 -w")
    data = pathlib.Path(input_path).read_bytes()
    for at, contents in enumerate((data, data, FILL * size)):
        buffer = device.create(
            "clCreateBuffer", device.context, c.c_uint64(MEM_COPY_HOST_PTR), c.c_size_t(len(contents)), contents
        )
        device.call("clSetKernelArg", kernel, at, c.c_size_t(c.sizeof(buffer)), c.byref(buffer))
    pair = c.c_size_t * 2
    if height == 1:
        grid = (1, None, pair(groups * width), pair(width))
    else:
        grid = (2, None, pair(width, groups * height), pair(width, height))
    device.call("clEnqueueNDRangeKernel", device.queue, kernel, *grid, 0, None, None)
    result = c.create_string_buffer(size)
    device.call("clEnqueueReadBuffer", device.queue, buffer, 1, c.c_size_t(0), c.c_size_t(size), result, 0, None, None)
    sys.stdout.buffer.write(result.raw)


if __name__ == "__main__":
    main(*sys.argv[1:3], *map(int, sys.argv[3:]))
