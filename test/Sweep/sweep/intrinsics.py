"""The intrinsics that the table admits. The reference is native code of the same IR."""

import ctypes
import re

import values
from batch import Form, StepFailed, run_on_device, step

INTEGERS = ["i8", "i16", "i32", "i64", "<4 x i32>", "<3 x i16>", "<5 x i8>", "<2 x i64>"]
FLOATS = ["half", "float", "double", "<4 x float>", "<3 x double>", "<5 x float>"]
VECTORS = ["<4 x i32>", "<8 x i8>", "<6 x i16>", "<2 x double>"]
KINDS = {"half": "f16", "float": "f32", "double": "f64", "i1": "i8"}
STRICT, ROUNDED = 'metadata !"fpexcept.strict"', 'metadata !"round.dynamic"'

# Names, types for T, and a signature. B is a bool of T's shape, S a lane, W an i32 of T's shape, D twice the lanes and
# H half of them. A parameter is a type, a tame float (~), a number below the width (%), or a type and its value.
ROWS = [
    ("bitreverse ctpop", INTEGERS, "T(T)"),
    ("bswap", [t for t in INTEGERS if "i8" not in t], "T(T)"),
    ("abs ctlz cttz", INTEGERS, "T(T, i1 false)"),
    ("smin smax umin umax sadd.sat uadd.sat ssub.sat usub.sat clmul", INTEGERS, "T(T, T)"),
    ("expect", INTEGERS[:4], "T(T, T)"),
    ("expect.with.probability", INTEGERS[:4], "T(T, T, double 0.5)"),
    ("sshl.sat ushl.sat", INTEGERS, "T(T, %T)"),
    ("fshl fshr", INTEGERS, "T(T, T, T)"),
    ("scmp ucmp", INTEGERS, "W(T, T)"),
    (" ".join(f"{s}{op}.with.overflow" for s in "su" for op in ("add", "sub", "mul")), INTEGERS, "{T, B}(T, T)"),
    ("smul.fix.sat umul.fix.sat", INTEGERS, "T(T, T, i32 3)"),
    ("smul.fix umul.fix", INTEGERS, "T(%T, T 1, i32 3)"),
    ("sdiv.fix udiv.fix sdiv.fix.sat udiv.fix.sat", INTEGERS[:4], "T(%T, T 13, i32 3)"),
    (" ".join(f"vector.reduce.{op}" for op in "add mul and or xor smin smax umin umax".split()), INTEGERS[4:], "S(T)"),
    (" ".join(f"vector.reduce.{op}" for op in "fmin fmax fminimum fmaximum".split()), FLOATS[3:], "S(~T)"),
    ("vector.reduce.fadd vector.reduce.fmul", FLOATS[3:], "S(S, T)"),
    ("ceil floor trunc rint nearbyint round roundeven fabs canonicalize arithmetic.fence", FLOATS, "T(T)"),
    ("sqrt sin cos tan asin acos atan sinh cosh tanh exp exp2 exp10 log log2 log10", FLOATS, "T(T)"),
    ("copysign", FLOATS, "T(T, ~T)"),
    ("minnum maxnum minimum maximum minimumnum maximumnum pow atan2", FLOATS, "T(T, T)"),
    ("fma", FLOATS[1:], "T(T, T, T)"),
    ("fmuladd", FLOATS[1:], "T(~T, ~T, ~T)"),
    ("powi", FLOATS[1:], "T(~T, i32 -3)"),
    ("ldexp", FLOATS[1:], "T(T, %W)"),
    ("frexp", FLOATS, "{T, W}(~T)"),
    ("sincos", FLOATS, "{T, T}(T)"),
    ("modf", [name for name in FLOATS if "half" not in name], "{T, T}(T)"),
    ("fptosi.sat fptoui.sat", FLOATS, "W(T)"),
    ("lrint llrint lround llround", FLOATS[1:3], "i64(~T)"),
    *(("is.fpclass", FLOATS, f"B(T, i32 {mask})") for mask in (3, 96, 144, 264, 519)),
    ("convert.to.fp16", FLOATS[1:3], "i16(~T)"),
    ("convert.from.fp16", FLOATS[1:3], "T(i16)"),
    (" ".join(f"constrained.{op}" for op in "fadd fsub fmul fdiv frem pow atan2".split()),
     FLOATS[1:4], "T(T, T, ROUNDED, STRICT)"),
    ("constrained.fma constrained.fmuladd", FLOATS[1:4], "T(~T, ~T, ~T, ROUNDED, STRICT)"),
    (" ".join(f"constrained.{op}" for op in
              "sqrt sin cos tan asin acos atan sinh cosh tanh exp exp2 log log2 log10 rint nearbyint".split()),
     FLOATS[1:4], "T(T, ROUNDED, STRICT)"),
    (" ".join(f"constrained.{op}" for op in "ceil floor round roundeven trunc".split()), FLOATS[1:4], "T(T, STRICT)"),
    ("constrained.minnum constrained.maxnum", FLOATS[1:4], "T(T, T, STRICT)"),
    ("constrained.fcmp constrained.fcmps", FLOATS[1:4], 'B(T, T, metadata !"ult", STRICT)'),
    ("constrained.fptosi constrained.fptoui", FLOATS[1:4], "W(~T, STRICT)"),
    ("constrained.sitofp constrained.uitofp", FLOATS[1:4], "T(W, ROUNDED, STRICT)"),
    ("constrained.fptrunc", ["double"], "float(T, ROUNDED, STRICT)"),
    ("constrained.fpext", ["float"], "double(T, STRICT)"),
    ("constrained.powi constrained.ldexp", FLOATS[1:3], "T(~T, i32 3, ROUNDED, STRICT)"),
    ("constrained.lrint constrained.llrint", FLOATS[1:3], "i64(~T, ROUNDED, STRICT)"),
    ("constrained.lround constrained.llround", FLOATS[1:3], "i64(~T, STRICT)"),
    ("vector.reverse", VECTORS, "T(T)"),
    ("vector.splice.left vector.splice.right vector.splice", VECTORS, "T(T, T, i32 1)"),
    ("vector.splice", VECTORS, "T(T, T, i32 -1)"),
    ("vector.interleave2", VECTORS, "D(T, T)"),
    ("vector.deinterleave2", VECTORS, "{T, T}(D)"),
    ("vector.extract", ["<8 x i16>"], "H(T, i64 4)"),
    ("vector.insert", ["<8 x i16>"], "T(T, H, i64 4)"),
    ("vector.compress", VECTORS[:2], "T(T, B, T)"),
    ("vector.extract.last.active", VECTORS[:2], "S(T, B, S)"),
    ("vector.match", ["<16 x i8>", "<8 x i16>"], "B(T, H, B)"),
    ("stepvector", VECTORS[:3], "T()"),
    ("cttz.elts", VECTORS[:2], "i32(B, i1 false)"),
    ("get.active.lane.mask", VECTORS[:2], "B(%i32, %i32)"),
    ("get.vector.length", ["i32", "i64"], "i32(T, i32 8, i1 false)"),
    ("get.rounding", ["i32"], "T()"),
]  # fmt: skip

# These have no values to compare with native code, and have tests of their own beside their lowerings.
TESTED_ELSEWHERE = re.compile(
    r"^(allow|annotation|assume|dbg|invariant|lifetime|masked|mem(cpy|move|set)|noalias|ptr\.annotation|var\.annotation|stack"
    r"|load\.relative|ptrmask|trap|ubsantrap|fptrunc\.round|sincospi|vector\.partial|constrained\.m(in|ax)imum"
    r"|vector\.(de)?interleave[3-8])"
)
# OpenCL's bounds are at most 16 units in the last place.
INEXACT = re.compile(r"sqrt|sin|cos|tan|exp(2|10)?$|log|pow|fdiv")


def shape(spelling):
    found = re.fullmatch(r"<(\d+) x (\w+)>", spelling)
    return (int(found[1]), found[2]) if found else (0, spelling)


def vector(lanes, lane):
    return f"<{lanes} x {lane}>" if lanes else lane


def expand(signature, base):
    lanes, lane = shape(base)
    names = {"T": base, "B": vector(lanes, "i1"), "S": lane, "W": vector(lanes, "i32"), "D": vector(2 * lanes, lane),
             "H": vector(lanes // 2, lane), "STRICT": STRICT, "ROUNDED": ROUNDED}  # fmt: skip
    return re.sub(r"\b[A-Z]+\b", lambda word: names[word[0]], signature)


def constant(spelling, number):
    lanes, lane = shape(spelling)
    return "<" + ", ".join([f"{lane} {number}"] * lanes) + ">" if lanes else str(number)


def operand(parameter, at, lines):
    """The argument, after the lines that load it. `#` stands for the form's number."""
    mark, spelling, given = re.fullmatch(r"([~%]?)(<.*?>|\w+) ?(.*)", parameter).groups()
    if given:
        return spelling, f"{spelling} {constant(spelling, given)}"
    lanes, lane = shape(spelling)
    kind, stored = KINDS.get(lane, lane), vector(lanes, "i8" if lane == "i1" else lane)
    lines.append(
        f"%at#.{at} = getelementptr i8, ptr addrspace(1) %in, "
        f"i64 {values.offset_of('tame ' + kind if mark == '~' else kind, at)}"
    )
    lines.append(f"%x#.{at} = load {stored}, ptr addrspace(1) %at#.{at}, align 8")
    if lane == "i1":
        lines.append(f"%y#.{at} = trunc {stored} %x#.{at} to {spelling}")
    elif mark == "%":
        lines.append(f"%y#.{at} = and {spelling} %x#.{at}, {constant(spelling, int(lane[1:]) - 1)}")
    return spelling, f"{spelling} %{'y' if lane == 'i1' or mark == '%' else 'x'}#.{at}"


def make_form(intrinsic, signature):
    result, parameters = re.fullmatch(r"(.*?)\((.*)\)", signature).groups()
    lines, results = [], []
    operands = [operand(parameter, at, lines) for at, parameter in enumerate(filter(None, parameters.split(", ")))]
    # LLVM mends a name whose types are wrong, and a number keeps the declarations apart.
    callee = "@" + intrinsic + ("" if intrinsic == "llvm.get.rounding" else ".n#")
    lines.append(f"%r# = call {result} {callee}({', '.join(argument for _, argument in operands)})")
    for at, part in enumerate(result.strip("{}").split(", ")):
        value, (lanes, lane) = "%r#", shape(part)
        if result.startswith("{"):
            lines.append(f"{(value := f'%p#.{at}')} = extractvalue {result} %r#, {at}")
        if lane == "i1":
            lines.append(f"%z#.{at} = zext {part} {value} to {vector(lanes, 'i8')}")
            value, part = f"%z#.{at}", vector(lanes, "i8")
        lines.append(
            f"%to#.{at} = getelementptr [{values.RESULT_BYTES} x i8], ptr addrspace(1) %out, i64 #, i64 {64 * at}"
        )
        lines.append(f"store {part} {value}, ptr addrspace(1) %to#.{at}, align 8")
        results.append((64 * at, KINDS.get(lane, lane), lanes or 1))
    return Form(
        f"{intrinsic} {signature}",
        "\n  ".join(lines),
        results,
        ulps=16
        if INEXACT.search(intrinsic.rsplit(".")[-1]) and not re.search("copysign|ldexp|frexp|insert", intrinsic)
        else 0,
        # Native code before LLVM 23 does not order the zeros. Legalize/signed-zeros.ll tests that.
        zeros_alike=bool(re.search("(min|max)num", intrinsic)),
        declarations=f"declare {result} {callee}({', '.join(spelling for spelling, _ in operands)})",
    )


def list_forms():
    listed = [line.split() for line in step("no list", "list-intrinsics").decode().splitlines()]
    admitted = {
        re.sub(r"^llvm\.(experimental\.)?", "", name): (name, rule) for name, rule in listed if rule != "refused"
    }
    covered = {name for names, _, _ in ROWS for name in names.split()}
    if missing := [
        name
        for name, (_, rule) in admitted.items()
        if name not in covered and rule != "dropped" and not TESTED_ELSEWHERE.match(name)
    ]:
        raise SystemExit(f"the table admits what no test runs: {' '.join(missing)}")
    return [
        make_form(admitted[name][0], expand(signature, base))
        for names, bases, signature in ROWS
        for name in names.split()
        for base in bases
        if name in admitted
    ]


def source_of(forms):
    numbered = lambda part: [getattr(form, part).replace("#", str(at)) for at, form in enumerate(forms)]  # noqa: E731
    return "\n".join([
        *numbered("declarations"),
        "define void @item(ptr addrspace(1) %inputs, ptr addrspace(1) %outputs, i64 %id) {",
        f"  %in = getelementptr [{values.ITEM_BYTES} x i8], ptr addrspace(1) %inputs, i64 %id",
        f"  %out = getelementptr [{len(forms) * values.RESULT_BYTES} x i8], ptr addrspace(1) %outputs, i64 %id",
        *("  " + code for code in numbered("code")),
        "  ret void\n}\n",
    ])  # fmt: skip


KERNEL = """
declare spir_func i64 @_Z13get_global_idj(i32)
define spir_kernel void @run(ptr addrspace(1) %inputs, ptr addrspace(2) %unused, ptr addrspace(1) %outputs) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  call void @item(ptr addrspace(1) %inputs, ptr addrspace(1) %outputs, i64 %id)
  ret void
}
"""


def run_natively(source, folder, data, count):
    (folder / "host.ll").write_text(source)
    step(
        "no reference",
        "llc",
        "-O1",
        "-relocation-model=pic",
        "-filetype=obj",
        folder / "host.ll",
        "-o",
        folder / "host.o",
    )
    # Without versions, its symbols bind to this process's C library, which may be older than clang's.
    step("no reference", "clang", "-shared", "-nolibc", folder / "host.o", "-o", folder / "host.so")
    try:
        item = ctypes.CDLL(str(folder / "host.so")).item
    except OSError as error:
        raise StepFailed("no reference", str(error)) from None
    output = ctypes.create_string_buffer(values.ITEMS * count * values.RESULT_BYTES)
    for number in range(values.ITEMS):
        item(data, output, ctypes.c_long(number))
    return output.raw


def run(forms, folder, options):
    source = source_of(forms)
    # A fast-math flag only permits, so the reference is the code without it.
    want = run_natively(re.sub(r" \w+ ;flag\n", " ", source), folder, options.data.read_bytes(), len(forms))
    if options.plant:
        source = source.replace(*options.plant.split("/")[1:3])
    (folder / "forms.ll").write_text(source + KERNEL)
    step("not compiled", "spirv-legalize", folder / "forms.ll", "-o", folder / "forms.spv", *options.tool)
    return want, {"tool": run_on_device("not run", folder / "forms.spv", len(forms), options)}
