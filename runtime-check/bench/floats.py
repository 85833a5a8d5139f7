"""Times fp128 as emulated, on one thread of the device, beside the host's own soft-float."""

import ctypes as c
import random
import subprocess
import tempfile
import time
from pathlib import Path

from opencl import BYTES_PER_ITEM, GROUP_SIZE, Device

LAUNCHES = 15
FORMULAS = {"add": "(x + a) - b", "multiply": "x * a * b", "divide": "x / a / b"}
SOURCE = """
unsigned long get_global_id(unsigned);
void advance(long *words) {
  __float128 x = words[0], a = 1 + (__float128)words[1] * 0x1p-70, b = 1 - (__float128)words[2] * 0x1p-70;
  for (int round = 0; round < 4096; ++round)
    x = FORMULA;
  __builtin_memcpy(words, &x, sizeof x);
}
#ifdef NATIVE
void run(long *words, int items) { while (items--) advance(words + 8 * items); }
#else
void run(long *words) { advance(words + 8 * get_global_id(0)); }
#endif
"""


def measure(device: Device, formula: str, library: Path) -> dict[str, float]:
    """One work-group runs on one thread, as the native loop does."""
    clang = ["clang-22", "-O2", f"-DFORMULA={formula}", "-x", "c", "-"]
    subprocess.run([*clang, "-DNATIVE", "-march=native", "-shared", "-o", library], input=SOURCE.encode(), check=True)
    bitcode = subprocess.check_output([*clang, "-c", "-emit-llvm", "-o", "-"], input=SOURCE.encode())
    kernel = device.build(subprocess.check_output(["spirv-legalize", "-", "--entry=run"], input=bitcode))
    native, data = c.CDLL(str(library)).run, random.Random(1).randbytes(GROUP_SIZE * BYTES_PER_ITEM)
    ours, theirs = [], []
    for _ in range(LAUNCHES):
        result, nanoseconds = device.launch(kernel, data)
        ours.append(nanoseconds)
        expected, start = c.create_string_buffer(data, len(data)), time.perf_counter_ns()
        native(expected, GROUP_SIZE)
        theirs.append(time.perf_counter_ns() - start)
        if result != expected.raw:
            raise RuntimeError(f"{formula} gives a wrong result")
    return {"time / the host's soft-float": min(ours) / min(theirs)}


def measure_all(device: Device) -> dict[str, dict[str, float]]:
    with tempfile.TemporaryDirectory() as folder:
        return {name: measure(device, formula, Path(folder, name + ".so")) for name, formula in FORMULAS.items()}
