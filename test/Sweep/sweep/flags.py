"""Float operations under each fast-math flag. A flag must allow no more than LLVM says it does."""

import dataclasses
import itertools
import re

import intrinsics
from intrinsics import run  # noqa: F401

FLAGS = ["nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc", "fast"]
TYPES = ["half", "float", "double", "<4 x float>"]
INSTRUCTIONS = {"fneg": "T(T)", "fcmp olt": "B(T, T)", "fcmp une": "B(T, T)", "fcmp uno": "B(T, T)"} | dict.fromkeys(
    ["fadd", "fsub", "fmul", "fdiv", "frem"], "T(T, T)"
)
CALLS = dict.fromkeys(["fabs", "floor", "sqrt", "exp2"], "T(T)") | dict.fromkeys(
    ["minnum", "maxnum", "minimum", "maximum"], "T(T, T)"
)
# The comment marks a flag for the reference, which leaves it out.
MARK = ";flag\n"


def make_form(flag, operation, signature, base):
    # These make a NaN or an infinity poison, so they get operands that are neither.
    is_finite = flag in ("nnan", "ninf", "fast")
    signature = re.sub(r"(?<=[( ])T", "~T", signature) if is_finite else signature
    form = intrinsics.make_form("llvm." + operation.replace(" ", "."), intrinsics.expand(signature, base))
    code = form.code.replace("= call ", f"= call {flag} {MARK}")
    if operation in INSTRUCTIONS:
        opcode, _, predicate = operation.partition(" ")
        operands = ", ".join(f"%x#.{at}" for at in range(signature.count(",") + 1))
        code = re.sub(r"= call .*\n.*", f"= {opcode} {flag} {MARK}{predicate} {base} {operands}", code)
    results = form.results
    if signature[0] == "T" and not is_finite:
        # A driver that is promised no NaN folds this test.
        lanes, _ = intrinsics.shape(base)
        bools, as_bytes = intrinsics.vector(lanes, "i1"), intrinsics.vector(lanes, "i8")
        code += f"""
  %nan# = fcmp uno {base} %r#, %r#
  %byte# = zext {bools} %nan# to {as_bytes}
  %after# = getelementptr i8, ptr addrspace(1) %to#.0, i64 64
  store {as_bytes} %byte#, ptr addrspace(1) %after#, align 8"""
        results = [*results, (64, "i8", lanes or 1)]
    return dataclasses.replace(
        form,
        name=f"{operation} {flag} {base}",
        code=code,
        results=results,
        declarations="" if operation in INSTRUCTIONS else form.declarations,
        zeros_alike=form.zeros_alike or flag in ("nsz", "fast"),
        only_finite=is_finite,
    )


def list_forms():
    return [
        make_form(flag, operation, signature, base)
        for flag, (operation, signature), base in itertools.product(FLAGS, (INSTRUCTIONS | CALLS).items(), TYPES)
    ]
