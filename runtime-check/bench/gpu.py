"""Counts an AMD GPU's instructions for each kernel: legalized, and with its wide integers left to LLVM's back end."""

import re
import subprocess
from pathlib import Path

from run_time import HERE, LEGALIZED, NARROW, bitcode_of

TARGET = ["-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx1100"]
LIBRARY = """
declare i32 @llvm.amdgcn.workitem.id.x()
define internal i64 @_Z13get_global_idj(i32 %dimension) {
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %id = zext i32 %item to i64
  ret i64 %id
}
"""
HIGH_PRODUCTS = {"jj": (32, "zext"), "ii": (32, "sext"), "mm": (64, "zext"), "ll": (64, "sext")}
# They only schedule the others.
UNCOUNTED = ("s_clause", "s_code_end", "s_delay", "s_nop", "s_wait")


def high_product(letters: str, bits: int, extend: str) -> str:
    narrow, wide = f"i{bits}", f"i{2 * bits}"
    return f"""define internal {narrow} @_Z6mul_hi{letters}({narrow} %left, {narrow} %right) {{
  %left.wide = {extend} {narrow} %left to {wide}
  %right.wide = {extend} {narrow} %right to {wide}
  %product = mul {wide} %left.wide, %right.wide
  %upper = lshr {wide} %product, {bits}
  %high = trunc {wide} %upper to {narrow}
  ret {narrow} %high
}}
"""


def count(module: bytes) -> int:
    """Each form gets the optimizer, as it would from a driver."""
    lines = [line for line in module.decode().splitlines() if not re.match("target |declare .*@_Z", line)]
    text = "\n".join(lines).replace("spir_func ", "").replace("spir_kernel", "amdgpu_kernel") + LIBRARY
    text += "".join(high_product(letters, *form) for letters, form in HIGH_PRODUCTS.items())
    optimized = subprocess.check_output(["opt", *TARGET, "-O3", "-disable-loop-unrolling"], input=text.encode())
    assembly = subprocess.check_output(["llc", *TARGET, "-O3"], input=optimized).decode()
    return sum(not name.startswith(UNCOUNTED) for name in re.findall(r"^\t([a-z]+_\w+)", assembly, re.M))


def measure(path: Path) -> dict[str, float]:
    """Empty for a wide division, which that back end does in a loop."""
    bitcode = bitcode_of((HERE / "harness.cl").read_text() + path.read_text())
    native = subprocess.check_output(["llvm-dis"], input=bitcode)
    if re.search(rb"(div|rem) i128", native):
        return {}
    tool = ["spirv-legalize", "--driver=none", "--emit=llvm"]
    return {
        form: count(subprocess.check_output([*tool, f"--limb-bits={bits}"], input=bitcode)) / count(native)
        for form, bits in ((LEGALIZED, 64), (NARROW, 32))
    }


def measure_all() -> dict[str, dict[str, float]]:
    return {path.stem: row for path in sorted((HERE / "kernels").glob("*.cl")) if (row := measure(path))}
