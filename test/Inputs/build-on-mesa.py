"""usage: build-on-mesa.py LOG MODULE.spv

Builds each kernel of a module for a GPU whose kernel driver is one of Mesa's shims. Zink compiles a kernel only when
it is launched, so each is launched with zeros for arguments. A shim runs nothing. LOG gets a line for each module:
that it was built, or why this device cannot be asked to.
"""

import ctypes as c
import pathlib
import subprocess
import sys

sys.path.insert(0, str(pathlib.Path(__file__).parents[2] / "runtime-check" / "bench"))
from opencl import Device  # noqa: E402

EXTENSIONS, KERNEL_NAMES, ARGUMENT_COUNT, REQUIRED_GROUP, LARGEST_ARGUMENT = 0x1030, 0x1168, 0x1191, 0x11B1, 4096


def launch(device: Device, kernel: c.c_void_p) -> None:
    count, group = c.c_uint(), (c.c_size_t * 3)()
    device.call("clGetKernelInfo", kernel, ARGUMENT_COUNT, c.c_size_t(c.sizeof(count)), c.byref(count), None)
    device.call("clGetKernelWorkGroupInfo", kernel, None, REQUIRED_GROUP, c.c_size_t(c.sizeof(group)), group, None)
    for at in range(count.value):
        # The driver tells an argument's size only by accepting it. Local memory takes no value.
        values = ((size, value) for size in range(1, LARGEST_ARGUMENT) for value in (bytes(size), None))
        if all(device.library.clSetKernelArg(kernel, at, c.c_size_t(size), value) for size, value in values):
            raise RuntimeError(f"argument {at} cannot be zero")
    grid = (c.c_size_t * 3)(*(side or 1 for side in group))
    device.call("clEnqueueNDRangeKernel", device.queue, kernel, 3, None, grid, grid, 0, None, None)
    device.call("clFinish", device.queue)


def find_obstacle(device: Device, text: str) -> str:
    has_doubles = "cl_khr_fp64" in device.text("clGetDeviceInfo", device.device, EXTENSIONS)
    if "OpCapability Float64" in text and not has_doubles:
        return "not built, because the device has no doubles"
    if "Apple" in device.name and " UniformConstant" in text:
        return "not built, because the shim has no buffer for constant data"
    return ""


def build(device: Device, module: str) -> str:
    program = device.build_program(pathlib.Path(module).read_bytes())
    if "zink" in device.name:
        for name in filter(None, device.text("clGetProgramInfo", program, KERNEL_NAMES).split(";")):
            launch(device, device.create("clCreateKernel", program, name.encode()))
    return "built"


def main(log: str, module: str) -> None:
    # A child that closes its files would take the open device away from the shim.
    text = subprocess.check_output(["spirv-dis", module], text=True, errors="replace")
    device = Device()
    with open(log, "a") as lines:
        print(find_obstacle(device, text) or build(device, module), file=lines)


main(*sys.argv[1:])
