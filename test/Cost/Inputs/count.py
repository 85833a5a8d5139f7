"""Counts the instructions of each block of the IR on standard input, without those that only carry limbs."""

import re
import sys
from collections import Counter

CARRIERS = {"extractvalue", "insertvalue", "ret"}

total = 0
for name, body in re.findall(r"^define [^@]*@([\w.]+).*?\{\n(.*?)^\}", sys.stdin.read(), re.M | re.S):
    print(f"{name}:")
    for block in body.split("\n\n"):
        counts = Counter()
        for opcode, rest in re.findall(r"^  (?:%\S+ = )?(\w+)(.*)", block, re.M):
            callee = re.search(r"@(?:_Z\d+|llvm\.)?(mul_hi|ctlz|[\w.]+)", rest) if opcode == "call" else None
            if opcode not in CARRIERS:
                counts[callee[1] if callee else opcode] += 1
        total += sum(counts.values())
        print(f"  {sum(counts.values())} =", ", ".join(f"{count} {kind}" for kind, count in sorted(counts.items())))
    print("end")
print("total", total)
