"""usage: large.py SHAPE N. Prints a kernel on one buffer, with N of something."""

import sys


def kernel(body):
    return (
        "define spir_kernel void @run(ptr addrspace(1) %io) {\n"
        "entry:\n  %id = call spir_func i64 @_Z13get_global_idj(i32 0)\n"
        "  %own = getelementptr i64, ptr addrspace(1) %io, i64 %id\n  %x = load i64, ptr addrspace(1) %own\n"
        f"{body}\n  store i64 %result, ptr addrspace(1) %own\n  ret void\n}}"
    )


def parameters(count):
    return f"define spir_func void @many({', '.join(['i32'] * count)}) {{ ret void }}"


def members(count):
    return f"@wide = external addrspace(1) global {{{', '.join(['i32'] * count)}}}\n" + kernel(
        "%result = load i64, ptr addrspace(1) @wide"
    )


def cases(count):
    """The last case has a block of its own, and the one before it shares that of the default."""
    targets = ["common"] * (count - 2) + ["end", "last"]
    rows = "\n".join(f"i64 {at}, label %{target}" for at, target in enumerate(targets))
    return kernel(
        f"switch i64 %x, label %end [{rows}]\ncommon: br label %end\nlast: br label %end\n"
        "end: %result = phi i64 [1, %entry], [1, %entry], [2, %common], [3, %last]"
    )


def doublings(count):
    """Each function calls the one before it twice, and the first waits."""
    text = "define internal spir_func void @f0() { call spir_func void @_Z7barrierj(i32 1) ret void }\n"
    for at in range(count):
        text += f"define internal spir_func void @f{at + 1}() {{ {f'call spir_func void @f{at}() ' * 2} ret void }}\n"
    return text + kernel(
        "%bad = icmp eq i64 %x, 0\nbr i1 %bad, label %trap, label %go\ntrap: call void @llvm.trap()\nunreachable\n"
        f"go: call spir_func void @f{count}()\n%result = add i64 %x, 1"
    )


def phis(count):
    """A ring of counters."""
    ring = "".join(f"%p{at} = phi i64 [%x, %entry], [%n{(at + 1) % count}, %loop]\n" for at in range(count))
    steps = "".join(f"%n{at} = add i64 %p{at}, {at}\n" for at in range(count))
    return kernel(
        f"br label %loop\nloop: {ring}{steps}%done = icmp eq i64 %n0, 0\nbr i1 %done, label %end, label %loop\n"
        "end: %result = add i64 %n1, 1"
    )


def rows(count):
    """A table with each kind of constant, of which each item reads a word."""
    row = "{ i8, i8, i16, float, <2 x i32>, [2 x i64], double }"
    values = ", ".join(
        f"{row} {{ i8 {-at % 256}, i8 0, i16 {-at}, float {at}.5, <2 x i32> <i32 {at}, i32 -1>, "
        f"[2 x i64] [i64 {-at * 3**30}, i64 {at}], double -{at}.0 }}"
        if at % 7
        else f"{row} zeroinitializer"
        for at in range(count)
    )
    return f"@table = internal addrspace(2) constant [{count} x {row}] [{values}]\n" + kernel(
        f"%index = urem i64 %id, {5 * count}\n%at = getelementptr i64, ptr addrspace(2) @table, i64 %index\n"
        "%result = load i64, ptr addrspace(2) %at"
    )


print('target datalayout = "e-i64:64-G1"\ntarget triple = "spirv64-unknown-unknown"')
print("declare spir_func i64 @_Z13get_global_idj(i32)\ndeclare spir_func void @_Z7barrierj(i32) convergent")
print("declare void @llvm.trap()")
print(globals()[sys.argv[1]](int(sys.argv[2])))
