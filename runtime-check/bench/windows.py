"""Counts an Intel GPU's instructions for pointer-rich programs, with address windows and with generic pointers."""

import subprocess
import tempfile
from pathlib import Path

from gpu import count_on_intel


def count(build: Path, bitcode: bytes, drivers: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        module = Path(folder, "k.spv")
        options = "--entry=run", f"--driver={drivers}", "--requirements"
        needs = subprocess.check_output(["spirv-legalize", *options, "-o", module], input=bitcode)
        if (b"GenericPointer" in needs) == ("mesa" in drivers):
            raise RuntimeError("the program must need generic pointers, and lose them to windows")
        return count_on_intel(build, module)


def measure(build: Path, path: Path) -> float:
    bitcode = subprocess.check_output(["clang", "-O2", "-fno-exceptions", "-c", "-emit-llvm", path, "-o", "-"])
    return count(build, bitcode, "intel-gpu,mesa-gpu") / count(build, bitcode, "intel-gpu")


def measure_all(build: Path) -> dict[str, dict[str, float]]:
    paths = sorted((Path(__file__).parent / "pointers").glob("*.c*"))
    return {path.stem: {"windows / generic pointers": measure(build, path)} for path in paths}
