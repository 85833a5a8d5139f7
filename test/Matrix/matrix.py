"""Runs one operation at one width in each kernel, by this LLVM's emitter alone and by the tool, against the host."""

import argparse
import collections
import concurrent.futures
import itertools
import os
import pathlib
import re
import subprocess
import sys
import tempfile

WIDTHS = (2, 7, 24, 48, 65, 128, 256)
WORDS, LIMIT_S = 4, 30
VERDICTS = ("right", "wrong, with no diagnostic", "no running kernel")
# Each computes %r. %s is a valid shift amount, and %d a positive divisor.
OPERATIONS = {
    **{name: f"%r = {name} iN %a, %b" for name in ("add", "sub", "mul", "xor")},
    **{name: f"%r = {name} iN %a, %s" for name in ("shl", "lshr", "ashr")},
    **{name: f"%r = {name} iN %a, %d" for name in ("udiv", "srem")},
    **{name: f"%c = icmp {name} iN %a, %b\n%r = zext i1 %c to iN" for name in ("eq", "ult", "slt")},
    **{name: f"%r = call iN @llvm.{name}.iN(iN %a, iN %b)" for name in ("smin", "uadd.sat")},
    "ctpop": "%r = call iN @llvm.ctpop.iN(iN %a)",
    "sitofp": "%f = sitofp iN %a to double\n%g = fmul double %f, 0.25\n%r = fptosi double %g to iN",
}


def resize(name, source, old, new):
    return f"%{name} = {'trunc' if new < old else 'zext' if new > old else 'bitcast'} i{old} %{source} to i{new}\n"


def kernel(operation, bits):
    """Memory is read and written only as 64-bit words, so that the operation alone is at stake."""
    words = range(-(-bits // 64))
    body = "%id = call spir_func i64 @_Z13get_global_idj(i32 0)\n"
    for at in range(2 * WORDS):
        body += f"%p{at} = getelementptr [{2 * WORDS} x i64], ptr addrspace(1) %io, i64 %id, i64 {at}\n"
        body += f"%w{at} = load i64, ptr addrspace(1) %p{at}, align 8\n"
    for name, first in ("a", 0), ("b", WORDS):
        whole = "0"
        for at in words:
            body += resize(f"{name}.word{at}", f"w{first + at}", 64, bits)
            body += f"%{name}.part{at} = shl iN %{name}.word{at}, {64 * at}\n"
            joined = f"%{name}" if at == words[-1] else f"%{name}.low{at}"
            body += f"{joined} = or iN {whole}, %{name}.part{at}\n"
            whole = joined
    if "%s" in operation:
        body += f"%amount = urem i64 %w{WORDS}, {bits}\n" + resize("s", "amount", 64, bits)
    if "%d" in operation:
        body += "%half = lshr iN %b, 1\n%d = or iN %half, 1\n"
    body += operation + "\n"
    for at in words:
        body += f"%r{at} = lshr iN %r, {64 * at}\n" + resize(f"out{at}", f"r{at}", bits, 64)
        body += f"store i64 %out{at}, ptr addrspace(1) %p{at}, align 8\n"
    declarations = "".join(
        f"declare {callee}({re.sub(r' %[a-z]', '', arguments)})\n"
        for callee, arguments in re.findall(r"call (iN @llvm[\w.]+)\((.*)\)", body)
    )
    return (
        f'target triple = "spir64-unknown-unknown"\ndeclare spir_func i64 @_Z13get_global_idj(i32)\n{declarations}'
        f"define spir_kernel void @run(ptr addrspace(1) %io) {{\n{body}ret void\n}}\n"
    ).replace("iN", f"i{bits}")


def status(*command):
    return subprocess.run(["timeout", str(LIMIT_S), *command], capture_output=True).returncode


def judge(emitter, text):
    with tempfile.TemporaryDirectory() as folder:
        bitcode, module = pathlib.Path(folder, "kernel.bc"), pathlib.Path(folder, "kernel.spv")
        subprocess.run(["llvm-as", "-o", bitcode], input=text.encode(), check=True)
        if status(*emitter, bitcode, "-o", module) or status("spirv-val", module):
            return VERDICTS[2]
        launch = ["--exact", "--global", "256", "--arg", f"u64[{256 * 2 * WORDS}]=random"]
        return VERDICTS[min(2, status("spirv-legalize", bitcode, "--check", "--against", module, *launch))]


def main():
    parser = argparse.ArgumentParser(prog="./dev matrix", description=__doc__)
    parser.add_argument("--only", default="", metavar="REGEX", help="such as '^udiv i24$'")
    only = parser.parse_args().only
    kernels = [
        kernel(OPERATIONS[name], bits)
        for name, bits in itertools.product(OPERATIONS, WIDTHS)
        if re.search(only, f"{name} i{bits}")
    ]
    has_backend = b"built in" in subprocess.check_output(["spirv-legalize", "--version"])
    alone = ["llc", "-mtriple=spirv64-unknown-unknown", "-filetype=obj"] if has_backend else ["llvm-spirv-19"]
    print("| route |", " | ".join(VERDICTS), "|\n| --- | ---: | ---: | ---: |")
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        for emitter in alone, ["spirv-legalize"]:
            counts = collections.Counter(pool.map(judge, itertools.repeat(emitter), kernels))
            print(f"| {emitter[0]} |", " | ".join(str(counts[verdict]) for verdict in VERDICTS), "|", flush=True)
    return 0 if 0 < counts[VERDICTS[0]] == len(kernels) else 1


sys.exit(main())
