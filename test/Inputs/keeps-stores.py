"""usage: keeps-stores.py MODULE.spv

Building for Intel's GPU runs nothing, so it cannot show a lost store. This reads the compiler's dumps instead. It
adds up the bytes that each kernel stores to global memory, as the compiler read it and after it has split all
aggregates, and fails if any are missing. The module must therefore have no store that an optimizer may rightly
remove.
"""

import os
import pathlib
import re
import subprocess
import sys
import tempfile

FLOATS = {"half": 2, "float": 4, "double": 8, "ptr": 8}
TOKEN = re.compile(r'<\{|\}>|[][{}<>,]|%"[^"]*"|[%\w.]+(?: addrspace\(\d+\))?')


def size_of(tokens, structs):
    """Takes one type from the iterator, and gives the bytes of its members without padding."""
    token = next(tokens)
    if token in ("[", "<"):
        count, _ = int(next(tokens)), next(tokens)
        element, _ = size_of(tokens, structs), next(tokens)
        return count * element
    if token in ("{", "<{"):
        total = size_of(tokens, structs)
        while next(tokens) == ",":
            total += size_of(tokens, structs)
        return total
    if token in structs:
        return size_of(iter(TOKEN.findall(structs[token])), structs)
    return FLOATS.get(token.split()[0]) or (int(token[1:]) + 7) // 8


def stored_bytes(dump):
    text = dump.read_text()
    structs = dict(re.findall(r"^(%\S+) = type (.*)$", text, re.M))
    bodies = {
        name: (head, body)
        for head, name, body in re.findall(r"^define ([^@]*)(@[^(]+)\(.*?\{\n(.*?)^\}", text, re.M | re.S)
    }

    def within(function):
        total = 0
        for line in bodies[function][1].splitlines():
            if store := re.match(r"\s*store (?:volatile )?(.*), ptr addrspace\(1\) ", line):
                total += size_of(iter(TOKEN.findall(store[1])), structs)
            elif block := re.search(r"@llvm\.mem\w+\.p1\..*i\d+ (\d+), i1 ", line):
                total += int(block[1])
            elif (call := re.search(r"call [^@]*(@[^(]+)\(", line)) and call[1] in bodies:
                total += within(call[1])
        return total

    return {name: within(name) for name, (head, _) in bodies.items() if "spir_kernel" in head}


with tempfile.TemporaryDirectory() as folder:
    subprocess.run(
        ["build-for-gpu", sys.argv[1]],
        check=True,
        env={**os.environ, "IGC_ShaderDumpEnable": "1", "IGC_DumpToCustomDir": folder},
    )
    read, split = (stored_bytes(*pathlib.Path(folder).glob(f"*_{when}Unification.ll")) for when in ("before", "after"))
if not any(read.values()):
    sys.exit("no kernel stores to global memory, so there is nothing to compare")
lost = [
    f"{name} stores {size} bytes, and Intel's compiler keeps {split[name]}"
    for name, size in read.items()
    if split[name] < size
]
sys.exit("\n".join(lost) or 0)
