"""Counts the instructions that real GPU compilers make of each kernel: legalized, and written by hand."""

import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from run_time import HERE, bitcode_of

INTEL_CHIP = "pvc"
WITHOUT_DOUBLES = ("adreno", "apple")


@dataclass(frozen=True)
class MesaGpu:
    # These make the compiler print its code.
    settings: dict[str, str]
    # It matches each instruction, or its group is their number.
    pattern: str


MESA_GPUS = {
    "amd": MesaGpu({"AMD_DEBUG": "cs,asm"}, r"^\t(?!s_(?:clause|code_end|delay|nop|wait))[a-z]"),
    "nvidia": MesaGpu({"NAK_DEBUG": "print"}, r"^Instruction count: (\d+)"),
    "adreno": MesaGpu({"IR3_SHADER_DEBUG": "cs"}, r"^.*; CL prog.*? (\d+) instr,"),
    "apple": MesaGpu({"AGX_MESA_DEBUG": "shaderdb"}, r"^CS shader: (\d+)"),
}


def count_on_intel(build: Path, module: Path, may_spill: bool = True) -> float:
    """The instructions for one work-item, since the compiler chooses how many share each instruction."""

    def ocloc(*words: str) -> None:
        subprocess.check_output([build / "intel-gpu/bin/ocloc", *words, "-device", INTEL_CHIP], cwd=module.parent)

    ocloc("compile", "-spirv_input", "-file", module.name, "-output", "k", "-output_no_suffix")
    ocloc("disasm", "-file", "k.bin", "-dump", "dump")
    about = re.findall(r"name: +run\n((?:    .*\n)*)", module.with_name("dump").joinpath(".ze_info").read_text())[0]
    if not may_spill and "spill_size" in about:
        raise RuntimeError("Intel's compiler spills registers")
    code = module.with_name("dump").joinpath(".text.run.asm").read_text()
    # The others only schedule or pad.
    instructions = re.findall(r"^(?:\(\S+\))?\s+(?!nop|illegal|sync)[a-z]", code, re.M)
    return len(instructions) / int(re.findall(r"simd_size: +(\d+)", about)[0])


def count_on_mesa(build: Path, module: Path, name: str) -> float:
    gpu = MESA_GPUS[name]
    environment = os.environ | gpu.settings | {"MESA_SHADER_CACHE_DISABLE": "true"}
    command = [build / name / "bin/build-for-gpu", module]
    printed = subprocess.check_output(command, env=environment, stderr=subprocess.STDOUT, text=True, errors="replace")
    # The driver compiles kernels of its own first.
    found = re.findall(gpu.pattern, printed.split("disassembly:")[-1], re.M)
    return int(found[-1]) if found[-1].isdigit() else len(found)


def measure(build: Path, path: Path) -> dict[str, float]:
    # A compiler would unroll a known number of rounds.
    source = "#define ROUNDS (int)get_global_size(0)\n" + (HERE / "harness.cl").read_text() + path.read_text()
    with tempfile.TemporaryDirectory() as folder:
        module = Path(folder, "k.spv")

        def count(gpu: str, by_hand: bool) -> float:
            driver = "intel-gpu" if gpu == "intel" else "mesa-gpu"
            command = ["llc", "-O0", "-filetype=obj"] if by_hand else ["spirv-legalize", f"--driver={driver}"]
            subprocess.run([*command, "-o", module], input=bitcode_of(source, *["-DBY_HAND"] * by_hand), check=True)
            return count_on_intel(build, module, by_hand) if gpu == "intel" else count_on_mesa(build, module, gpu)

        lacking = WITHOUT_DOUBLES if "double" in source else ()
        return {gpu: count(gpu, False) / count(gpu, True) for gpu in ("intel", *MESA_GPUS) if gpu not in lacking}


def measure_all(build: Path) -> dict[str, dict[str, float]]:
    return {path.stem: measure(build, path) for path in sorted((HERE / "kernels").glob("*.cl"))}
