"""The builtins of images, samplers and pipes. The module must use each argument, and may be refused only
if that of the emitter alone is invalid or loses one."""

import re

from batch import Form, StepFailed, step
from opencl_c import CLANG, list_declarations

HEADER = ["-cl-no-stdinc", "-include", "opencl-c.h"]
HEAD = """
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_gl_msaa_sharing : enable
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
"""
# These are keywords, which no header declares.
PIPE_CALLS = [
    f"{{ reserve_id_t id = {group}reserve_{way}_pipe(p, 2); "
    f"*out = is_valid_reserve_id(id) + {way}_pipe(p, id, 1, out); {group}commit_{way}_pipe(p, id); }}"
    for way in ("read", "write")
    for group in ("", "work_group_", "sub_group_")
] + [f"*out = {way}_pipe(p, out) + get_pipe_num_packets(p) + get_pipe_max_packets(p);" for way in ("read", "write")]


def image_form(index, function, result, parameters):
    spellings = parameters.replace("__private ", "").split(", ")
    arguments = ["nearest" if name == "sampler_t" and index % 2 else f"a{at}" for at, name in enumerate(spellings)]
    declared = [
        f"{name} {argument}" for name, argument in zip(spellings, arguments, strict=True) if argument != "nearest"
    ]
    store = "*out = 0; " if result == "void" else f"*(global {result.replace('__private ', '')} *)out = "
    return Form(
        f"{result} {function}({parameters})",
        f"(global int *out, {', '.join(declared)}) {{ {store}{function}({', '.join(arguments)}); }}",
        [],
        family=function,
    )


def list_forms():
    images = [row for row in list_declarations() if re.search("image", row[2]) and not row[0].startswith("intel_")]
    return [image_form(index, *row) for index, row in enumerate(images)] + [
        Form(
            call,
            f"(global int *out, {'read' if 'read' in call else 'write'}_only pipe int p) {{ {call} }}",
            [],
            family="pipe",
        )
        for call in PIPE_CALLS
    ]


def loses_an_argument(module):
    text = step("invalid", "spirv-dis", "--raw-id", module).decode()
    # An import has parameters and no body.
    bodies = [body for body in re.findall(r"= OpFunction .*?OpFunctionEnd", text, re.DOTALL) if "OpLabel" in body]
    return any(
        re.findall(r"%\d+", body).count(parameter) == 1
        for body in bodies
        for parameter in re.findall(r"(%\d+) = OpFunctionParameter", body)
    )


def emitter_compiles(bitcode, module):
    version = step("no version", "spirv-legalize", "--version").decode()
    translator = re.search(r"translator: (.*) \(default\)", version)
    emitter = [translator[1]] if translator else ["llc", "-O0", "-filetype=obj"]
    try:
        step("", *emitter, bitcode, "-o", module)
        step("", "spirv-val", module)
    except StepFailed:
        return False
    return not loses_an_argument(module) and not re.search(rb'_(image|pipe)\w*" Import', step("", "spirv-dis", module))


def run(forms, folder, options):
    source, bitcode, module = folder / "forms.cl", folder / "forms.bc", folder / "forms.spv"
    source.write_text(HEAD + "".join(f"kernel void k{at}{form.code}\n" for at, form in enumerate(forms)))
    step("bad form", *CLANG, *HEADER, "-O1", "-c", "-emit-llvm", source, "-o", bitcode)
    try:
        step("not compiled", "spirv-legalize", bitcode, "-o", module, *options.tool)
    except StepFailed as failure:
        if len(forms) > 1 or forms[0].family not in failure.args[1] or emitter_compiles(bitcode, module):
            raise
        raise StepFailed("refused by name", failure.args[1]) from None
    if loses_an_argument(module):
        raise StepFailed("wrong", "an argument is lost")
    return b"", {}
