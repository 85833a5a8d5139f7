"""Counts an Intel GPU's instructions for pointer-rich programs, with address windows and with generic pointers."""

import re
import subprocess
import tempfile
from pathlib import Path

CHIP = "pvc"
# These only schedule or pad the others.
UNCOUNTED = ("nop", "illegal", "sync")


def count(bitcode: bytes, drivers: str) -> float:
    """The instructions for one work-item, since the compiler chooses how many share each instruction."""
    with tempfile.TemporaryDirectory() as folder:

        def run(*command: str, data: bytes = b"") -> str:
            return subprocess.check_output(command, input=data, cwd=folder).decode()

        options = "--entry=run", f"--driver={drivers}", "--requirements"
        needs = run("spirv-legalize", "-", *options, "-o", "k.spv", data=bitcode)
        if ("GenericPointer" in needs) == ("mesa" in drivers):
            raise RuntimeError("the program must need generic pointers, and lose them to windows")
        run("ocloc", "compile", "-spirv_input", "-file", "k.spv", "-device", CHIP, "-output", "k", "-output_no_suffix")
        run("ocloc", "disasm", "-file", "k.bin", "-device", CHIP, "-dump", "dump")
        lanes = re.findall(r"name: +run\n(?:    .*\n)*?.*simd_size: +(\d+)", Path(folder, "dump/.ze_info").read_text())
        names = re.findall(r"^(?:\(\S+\))?\s+([a-z]\w*)", Path(folder, "dump/.text.run.asm").read_text(), re.M)
    return sum(name not in UNCOUNTED for name in names) / int(lanes[0])


def measure(path: Path) -> float:
    bitcode = subprocess.check_output(["clang", "-O2", "-fno-exceptions", "-c", "-emit-llvm", path, "-o", "-"])
    return count(bitcode, "intel-gpu,mesa-gpu") / count(bitcode, "intel-gpu")


def measure_all() -> dict[str, dict[str, float]]:
    paths = sorted((Path(__file__).parent / "pointers").glob("*.c*"))
    return {path.stem: {"windows / generic pointers": measure(path)} for path in paths}
