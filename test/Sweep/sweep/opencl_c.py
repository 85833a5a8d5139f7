"""The builtins that clang declares. The reference is pocl's own compilation of the same source."""

import re

import values
from batch import Form, StepFailed, run_on_device, step

CLANG = ["clang", "--target=spirv64", "-cl-std=CL3.0", "-w"]
# Vendors' extensions go to the emitter as they are, and these types have no values to compare.
LEFT_OUT = re.compile(
    r"intel_|amd_|arm_|image|sampler|pipe|reserve_id|queue_t|ndrange|clk_event|clock_read|printf|get_fence|wait_group|\.\.\."
)
# No pocl has these, so they are only compiled and validated.
NO_REFERENCE = re.compile(
    r"^(?!\w+ v(load|store)a?_half).*\bhalf\d*\b"
    r"|non_uniform|clustered|sub_group_(elect|rotate|inverse|ballot_|broadcast_first|shuffle_(up|down))"
    r"|get_sub_group_.._mask|bitfield_|bit_reverse|dot_|dot\(u?char|work_group_(reduce|scan).*_(mul|and|or|xor)\("
    r"|compare_exchange\w*\([^,]*, __(global|local)|sub_group_broadcast\(\w+\d"
    r"|sub_group_(reduce|scan|broadcast)\w*\(u?(char|short)"
)
KINDS = {
    "char": "i8",
    "short": "i16",
    "int": "i32",
    "long": "i64",
    "half": "f16",
    "float": "f32",
    "double": "f64",
    "bool": "i8",
}
SYNONYMS = {"size_t": "ulong", "uintptr_t": "ulong", "intptr_t": "long", "ptrdiff_t": "long", "atomic_flag": "int"}
ORDERS = ["memory_order_relaxed", "memory_order_seq_cst", "memory_order_acquire", "memory_order_release"]
SCRATCH_START, SCRATCH_WORDS = 128, 32

HEAD = f"""
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#define COPY(to, from, words) for (int w = 0; w < words; ++w) (to)[w] = (from)[w]
kernel void run(global const char *inputs, constant char *constants, global char *outputs) {{
  local ulong tile[{values.GROUP * SCRATCH_WORDS}] __attribute__((aligned(128)));
  ulong in_private[{SCRATCH_WORDS}] __attribute__((aligned(128)));
  local ulong *in_local = tile + get_local_id(0) * {SCRATCH_WORDS};
  global const char *in = inputs + get_global_id(0) * {values.ITEM_BYTES};
"""


CORRECTIONS = """
#define EACH(f, x) ({ __typeof__((x) + 0) v = (x); \\
  for (int l = 0; l < sizeof v / 4; ++l) ((float *)&v)[l] = f(((float *)&v)[l]); v; })
#define BOTH(x, p) (*(p) = EACH(cos, x), EACH(sin, x))
#define WITH_ZERO(r, zero) ({ __typeof__((r) + 0) v = (r); v == 0 ? copysign(v, zero) : v; })
#define ATANPI(x) WITH_ZERO(atanpi(x), x)
#define COSPI(x) WITH_ZERO(cospi(x), fabs(x))
#define SINPI(x) WITH_ZERO(sinpi(x), x)
#define TANPI(x) WITH_ZERO(tanpi(x), (x) / 2 == trunc((x) / 2) ? (x) : -(x))
#define FRACT(x, p) WITH_ZERO(fract(x, p), (x) == 0 || isinf(x) ? (x) : fabs(x))
"""
SHUFFLES = """
#define SHUFFLE2(x, y, m) ({ __typeof__(shuffle(x, m)) r; _Pragma("unroll") for (int l = 0; l < vec_step(r); ++l) \\
  r[l] = ((m)[l] & vec_step(x) ? (y) : (x))[(m)[l] & (vec_step(x) - 1)]; r; })
#define SHUFFLE(x, m) SHUFFLE2(x, x, m)
"""


def plain_name(spelling):
    """`volatile __global unsigned int *` is `uint`."""
    words = re.sub(r"__\w+|const|volatile|\*|atomic_(?!flag)", " ", spelling).replace("unsigned ", "u").split()
    return SYNONYMS.get(words[-1], words[-1])


def kind_and_lanes(name):
    base, lanes = re.fullmatch(r"u?([a-z]+)(\d*)", name).groups()
    return KINDS[base], int(lanes or 1)


def number(function, name, at, result):
    """An operand for which the function is defined."""
    kind, _ = kind_and_lanes(name)
    to_integer = function.startswith("convert_") and "_sat" not in function and kind_and_lanes(result)[0][0] == "i"
    if kind[0] == "f" and (
        to_integer or re.search("clamp|smoothstep|mix|^m(in|ax)$|group|atom|^mad$|native_|fast_", function)
    ):
        kind = "tame " + kind
    value = f"(*(global const {name} *)(in + {values.offset_of(kind, at)}))"
    if re.match("m(ul|ad)24", function) and at < 2:
        return f"({value} >> 8)"
    if function in ("clamp", "smoothstep") and at == (1 if function == "clamp" else 0):
        return f"({name})({value} - {value})"
    if function in ("clamp", "smoothstep") and at == (2 if function == "clamp" else 1):
        return f"({name})(({value} & ({name})63) + ({name})1)" if kind[0] == "i" else f"({value} + ({name})1)"
    if at and "group" in function:
        return "2" if "clustered" in function and at == 1 + ("rotate" in function) else str(int(at == 1))
    return value


def make_form(index, result, function, parameters, generic):
    before, arguments, after, results = [], [], [], []
    for at, spelling in enumerate(parameters):
        name = plain_name(spelling)
        if name == "memory_order":
            usable = [order for order in ORDERS if ("acquire" not in order or not re.search("store|clear", function))
                      and ("release" not in order or "load" not in function)]  # fmt: skip
            arguments.append(ORDERS[0] if plain_name(parameters[at - 1]) == name else usable[index % len(usable)])
        elif name == "memory_scope":
            arguments.append("memory_scope_" + ("sub_group" if "sub_group" in function else "work_group"))
        elif name == "cl_mem_fence_flags":
            arguments.append("CLK_LOCAL_MEM_FENCE")
        elif name == "event_t":
            arguments.append("0")
        elif "*" in spelling:
            arguments.append(pointer(function, spelling, at, generic, before, after, results))
        elif "size_t" in spelling and "atomic" not in parameters[0] or re.match("get_|prefetch", function):
            arguments.append(
                "2"
                if function.startswith("async") and at == 2 and kind_and_lanes(plain_name(parameters[0]))[1] < 8
                else "1"
            )
        else:
            arguments.append(number(function, name, at, result))
    call = f"{function}({', '.join(arguments)})"
    if function in ("sub_group_all", "sub_group_any", "work_group_all", "work_group_any"):
        # Any number but zero is true.
        call = "!!" + call
    if result == "event_t":
        # Each item's slice is copied by the whole group, which must agree on the addresses.
        call = call.replace("in_local", "tile").replace("in_global", "(in_global - get_local_id(0) * STRIDE / 8)")
        call = f"barrier(3); event_t event = {call}; wait_group_events(1, &event); barrier(3)"
    elif result != "void":
        call = f"*(global {result.replace('bool', 'char')} *)out = {call}"
        results.append((0, *kind_and_lanes(result)))
    signature = f"{result} {function}({', '.join(parameters)})"
    name = signature.replace("__generic", f"__generic({generic})")
    code = " ".join([*before, call + ";", *after])
    family = (
        "none"
        if NO_REFERENCE.search(signature)
        else "group"
        if "group" in function or "barrier" in function
        else "item"
    )
    return Form(
        name, code, results, family=family, zeros_alike=bool(re.match("f?m(in|ax)|atomic_fetch_m|tgamma", function))
    )


def pointer(function, spelling, at, generic, before, after, results):
    """The pointer leads to words that start as operands, and are a result unless they are const."""
    kind, _ = kind_and_lanes(plain_name(spelling))
    source = values.offset_of("tame " + kind if kind[0] == "f" else kind, at)
    space = re.search(r"__(\w+) [^*]*\*", spelling)[1]
    cast = f"({spelling.split('*')[0]}*)"
    if space == "constant":
        return f"{cast}(constants + {source})"
    if space == "generic":
        space = generic
    if at and function.startswith("atomic_compare"):
        # The expected value lies beside the object.
        before.append(
            f"in_{space}[8] = ((global const ulong *)(in + {source - values.OPERAND_BYTES}))[get_global_id(0) & 1];"
        )
        after.append(f"((global ulong *)out)[1] = in_{space}[8];")
        results.append((8, "i64", 1))
        return f"{cast}(in_{space} + 8)"
    # A store goes to the second element. Few words keep the kernel small.
    lanes = int(re.sub(r"\D", "", function) or kind_and_lanes(plain_name(spelling))[1])
    words = SCRATCH_WORDS if "async" in function else min(SCRATCH_WORDS, 2 + (lanes + 1) * values.size_of(kind) // 4)
    before.append(f"COPY(in_{space}, (global const ulong *)(in + {source}), {words});")
    if function == "remquo":
        # Only the low seven bits of the quotient are defined.
        after.append(f"for (int l = 0; l < 16; ++l) (({space} int *)in_{space})[l] %= 128;")
    if "const " not in spelling:
        after.append(f"COPY(in_global, in_{space}, {words});")
        results.append((SCRATCH_START, kind, 8 * SCRATCH_WORDS // values.size_of(kind)))
        if kind_and_lanes(plain_name(spelling))[1] == 3 or "vstorea_half3" in function:
            results[-1] = (SCRATCH_START + 8 * ("vstorea" in function), kind, 3)
    return f"{cast}in_{space}"


def list_declarations():
    dump = step(
        "no declarations",
        *CLANG,
        "-cl-no-stdinc",
        "-include",
        "opencl-c.h",
        "-fsyntax-only",
        "-Xclang",
        "-ast-dump",
        "-x",
        "cl",
        "/dev/null",
    )
    found = re.findall(r"FunctionDecl .* (\w+) '([\w ]+) \((.*?)\)'", dump.decode())
    return list(dict.fromkeys(found))


def list_forms():
    forms = []
    for function, result, parameters in list_declarations():
        if not LEFT_OUT.search(f"{function} {result} {parameters}"):
            listed = [] if parameters == "void" else parameters.replace("*__private", "*").split(", ")
            listed = [spelling if "*" in spelling else spelling.replace("__private ", "") for spelling in listed]
            # A generic pointer leads into each space in turn.
            spaces = ["global", "local", "private"][: 1 if "__generic" not in parameters else 3 - ("atom" in function)]
            for space in spaces:
                forms.append(make_form(len(forms), plain_name(result), function, listed, space))
    return forms


def source_of(forms):
    stride = len(forms) * values.RESULT_BYTES
    blocks = [
        f"  {{ global char *out = outputs + get_global_id(0) * STRIDE + {at * values.RESULT_BYTES};\n"
        f"    global ulong *in_global = (global ulong *)(out + {SCRATCH_START});\n    {form.code} }}\n"
        for at, form in enumerate(forms)
    ]
    return f"#define STRIDE {stride}\n{HEAD}{''.join(blocks)}}}\n"


def corrected(source):
    """The source without pocl's own faults.

    Its vector sines are wrong beside a large angle, so the reference calls the scalar ones. It also gives some zeros
    another sign than OpenCL prescribes, and can miscompile the loop in its shuffles.
    """
    if re.search(r"\bshuffle2?\(", source):
        source = SHUFFLES + re.sub(r"\bshuffle2?\(", lambda call: call[0].upper(), source)
    source = re.sub(r"\b(atanpi|cospi|sinpi|tanpi|fract)\(", lambda call: call[0].upper(), source)
    source = re.sub(r"\b(sin|cos|tan)\((?=\(\*\(global const float\d)", r"EACH(\1, ", source)
    return CORRECTIONS + re.sub(r"\bsincos\((?=\(\*\(global const float\d)", "BOTH(", source)


def compile_module(route, bitcode, options):
    module = bitcode.with_suffix(".spv")
    needs = step(
        f"not compiled ({route})", "spirv-legalize", bitcode, "-o", module, "--requirements", *options.tool
    ).decode()
    if imported := re.search("^import .*", needs, re.M):
        raise StepFailed(f"not compiled ({route})", imported[0])
    return module


def compile_spellings(source, options):
    """A module from OpenCL's spellings, and one from SPIR-V's."""
    bitcode, respelled = source.with_suffix(".bc"), source.with_name("respelled.bc")
    step("bad form", *CLANG, "-O1", "-c", "-emit-llvm", source, "-o", bitcode)
    modules = {"OpenCL": compile_module("OpenCL", bitcode, options)}
    # Both spellings give the same instructions, so one driver is enough to test the second.
    if options.driver != "pocl":
        return modules
    step("not respelled", "llvm-spirv-19", "-r", "--spirv-target-env=SPV-IR", modules["OpenCL"], "-o", respelled)
    # The reader states each decoration twice, in the instruction or variable and in its metadata.
    text = step("not respelled", "llvm-dis", respelled, "-o", "-").decode()
    respelled = respelled.with_suffix(".ll")
    respelled.write_text(re.sub(r"(?m)^([ @].*), !spirv\.Decorations !\d+", r"\1", text))
    modules["SPIR-V"] = compile_module("SPIR-V", respelled, options)
    return modules


def run(forms, folder, options):
    """The reference's output, and ours by each spelling."""
    source = folder / "forms.cl"
    source.write_text(source_of(forms))
    modules = compile_spellings(source, options)
    if forms[0].family == "none":
        return b"", {}
    source.write_text(corrected(source_of(forms)))
    want = run_on_device("no reference", source, len(forms), options, on_pocl=True)
    return want, {
        route: run_on_device(f"not run ({route})", module, len(forms), options)
        for route, module in modules.items()
    }
