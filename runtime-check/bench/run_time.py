"""Times each kernel as legalized, as written by hand, and with its wide integers left to the device's compiler."""

import random
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from opencl import BYTES_PER_ITEM, Device

HERE = Path(__file__).parent
ITEMS, LAUNCHES = 4096, 25
LEGALIZED, NARROW, BY_HAND, NATIVE = "legalized", "32-bit limbs", "by hand", "native"


@dataclass
class Measurement:
    kernel: str
    ratios: dict[str, float]
    """Each form's time over that of the native one."""
    sizes: dict[str, int]
    """SPIR-V instructions in each form's functions."""


def bitcode_of(source: str, *options: str) -> bytes:
    clang = ["clang-22", "--target=spirv64", "-O2", "-c", "-emit-llvm", "-x", "cl", "-", "-o", "-"]
    wide = ["-Xclang", "-fexperimental-max-bitint-width=512"]
    bitcode = subprocess.check_output([*clang, *wide, *options], input=source.encode())
    # clang also exports a copy of the kernel's body.
    keep_kernel = ["opt", "-passes=internalize,globaldce", "-internalize-public-api-list=run"]
    return subprocess.check_output(keep_kernel, input=bitcode)


def legalize(source: str, *options: str) -> bytes:
    return subprocess.check_output(["spirv-legalize", "-", "-o", "-", *options], input=bitcode_of(source))


def count_instructions(module: bytes) -> int:
    assembly = subprocess.check_output(["spirv-dis", "-"], input=module).decode()
    return len(re.findall(r"\bOp[A-Z]", assembly[assembly.index("OpFunction ") :]))


def measure(device: Device, path: Path) -> Measurement:
    source = (HERE / "harness.cl").read_text() + path.read_text()
    modules = {LEGALIZED: legalize(source), NARROW: legalize(source, "--limb-bits=32")}
    forms: dict[str, str | bytes] = {NATIVE: source, **modules}
    if "BY_HAND" in path.read_text():
        forms[BY_HAND] = by_hand = "#define BY_HAND\n" + source
        modules[BY_HAND] = legalize(by_hand)
    kernels = {form: device.build(code) for form, code in forms.items()}

    data = random.Random(1).randbytes(ITEMS * BYTES_PER_ITEM)
    expected, _ = device.launch(kernels[NATIVE], data)
    times: dict[str, list[int]] = {form: [] for form in forms}
    # The forms take turns, so that a busy moment slows them all.
    for _ in range(LAUNCHES):
        for form, kernel in kernels.items():
            result, time = device.launch(kernel, data)
            if result != expected or result == data:
                raise RuntimeError(f"{path.stem}: the form '{form}' gives a wrong result")
            times[form].append(time)
    ratios = {form: min(times[form]) / min(times[NATIVE]) for form in forms if form != NATIVE}
    return Measurement(path.stem, ratios, {form: count_instructions(module) for form, module in modules.items()})


def measure_all(device: Device) -> list[Measurement]:
    return [measure(device, path) for path in sorted((HERE / "kernels").glob("*.cl"))]
