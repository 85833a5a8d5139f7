"""Writes 200 different modules into the current folder, of which one is refused.

Between them they use all that the back end remembers from one module to the next: numbered blocks, source extensions,
the names of scopes, and the extensions that are allowed.
"""

import pathlib

SCOPES = ["workgroup", "device", "subgroup"]

for number in range(200):
    bits = 5000 if number == 77 else 17 + number
    steps = number % 7
    blocks = "".join(
        f"""
  %odd{at} = trunc i{bits} %x{at} to i1
  br i1 %odd{at}, label %arm{at}, label %join{at}
arm{at}:
  atomicrmw add ptr addrspace(1) %p, i32 {number} syncscope("{SCOPES[(number + at) % 3]}") monotonic
  br label %join{at}
join{at}:
  %x{at + 1} = add i{bits} %x{at}, {at}"""
        for at in range(steps)
    )
    extension = f'!opencl.used.extensions = !{{!0}}\n!0 = !{{!"cl_example_{number}"}}' if number % 5 == 0 else ""
    pathlib.Path(f"{number:03}{'-with-bits' if number % 3 == 0 else ''}.ll").write_text(f"""
target triple = "spirv64-unknown-unknown"
declare i32 @llvm.bitreverse.i32(i32)
define spir_kernel void @k{number}(ptr addrspace(1) %p, i32 %word) {{
  %reversed = call i32 @llvm.bitreverse.i32(i32 %word)
  store volatile i32 %reversed, ptr addrspace(1) %p
  %x0 = load i{bits}, ptr addrspace(1) %p{blocks}
  %square = mul i{bits} %x{steps}, %x0
  store i{bits} %square, ptr addrspace(1) %p
  ret void
}}
{extension}
""")
