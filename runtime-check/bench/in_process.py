"""What a small Julia kernel costs through libspirv.so, and through the tool, against llc as a process."""

import ctypes
import subprocess
import time
from pathlib import Path

from compile_time import seconds_of

KERNEL = Path(__file__).with_name("kernels") / "julia-vadd.ll"
CALLS = 50


class Options(ctypes.Structure):
    _fields_ = (
        ("is_64_bit", ctypes.c_int),
        ("major", ctypes.c_uint),
        ("minor", ctypes.c_uint),
        ("extensions", ctypes.c_char_p),
        ("level", ctypes.c_int),
    )


def seconds_in_process(library: Path, bitcode: bytes) -> float:
    """The least CPU time of a call, with the thread that it starts."""
    engine = ctypes.CDLL(str(library))
    options, module = Options(1, 0, 0, None, 2), ctypes.c_void_p()
    times = []
    for _ in range(CALLS):
        start = time.process_time()
        size = ctypes.c_size_t(len(bitcode))
        if engine.SPIRVCompile(bitcode, size, ctypes.byref(options), None, None, ctypes.byref(module), None):
            raise RuntimeError("SPIRVCompile failed")
        engine.SPIRVDisposeMemoryBuffer(module)
        times.append(time.process_time() - start)
    return min(times)


def measure(folder: Path, library: Path) -> dict[str, float]:
    bitcode, out = folder / "kernel.bc", folder / "out"
    subprocess.run(["llvm-as", KERNEL, "-o", bitcode], check=True)
    llc = seconds_of("llc", "-O0", "-filetype=obj", bitcode, "-o", out, runs=CALLS)
    return {
        "`SPIRVCompile`": seconds_in_process(library, bitcode.read_bytes()) / llc,
        "the tool": seconds_of("spirv-legalize", bitcode, "-o", out, runs=CALLS) / llc,
    }
