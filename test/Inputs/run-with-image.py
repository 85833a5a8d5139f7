"""Runs the kernel `run` of a module on a volume of 4 by 3 by 2 float texels, and prints its buffer of 8 words."""

import ctypes as c
import pathlib
import struct
import sys

sys.path.insert(0, str(pathlib.Path(__file__).parents[2] / "runtime-check" / "bench"))
from opencl import MEM_COPY_HOST_PTR, Device  # noqa: E402

RGBA, FLOAT, IMAGE_3D = 0x10B5, 0x10DE, 0x10F2

device = Device()
kernel = device.build(pathlib.Path(sys.argv[1]).read_bytes())
texels = struct.pack("96f", *range(96))
channels, shape = struct.pack("II", RGBA, FLOAT), struct.pack("I6NIIP", IMAGE_3D, 4, 3, 2, 0, 0, 0, 0, 0, 0)
image = device.create("clCreateImage", device.context, c.c_uint64(MEM_COPY_HOST_PTR), channels, shape, texels)
device.call("clSetKernelArg", kernel, 1, c.c_size_t(c.sizeof(image)), c.byref(image))
result, _ = device.launch(kernel, bytes(4096))
print(*struct.unpack_from("8I", result))
