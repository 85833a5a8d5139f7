"""Each conversion of printf. The text must be that of pocl's own compilation of the same source."""

import itertools
import re

import opencl_c
from batch import Form, StepFailed, run_on_device

INTEGERS = {"char": "hh", "short": "h", "int": "hl", "long": "l"}
FLOATS = {"float": "hl", "double": "l"}
MODIFIERS = ["", "-12", "+", "#", "020", ".3", " 9.2"]
OTHERS = [
    r'printf("plain\n")',
    r'printf("%%\n")',
    r'printf("%c\n", 65 + (*in & 15))',
    r'printf("%s|%8s|%-8.2s|\n", "one", "two", "three")',
    r'printf("%s\n", *in & 1 ? "odd" : "even")',
    r'printf("%d\n", *in > 0)',
    r'printf("%d %s %ld %f %v2hhd\n", *in, "mixed", (long)*in, (float)*in, (char2)(*in))',
]


def conversions():
    signed = [(name, length, letter) for name, length in INTEGERS.items() for letter in "di"]
    unsigned = [("u" + name, length, letter) for name, length in INTEGERS.items() for letter in "ouxX"]
    return signed + unsigned + [(name, length, letter) for name, length in FLOATS.items() for letter in "fFeEgGaA"]


def list_forms():
    calls = list(OTHERS)
    shapes = itertools.product(conversions(), ["", "2", "3", "4", "8", "16"])
    for ((name, length, letter), lanes), modifier in zip(shapes, itertools.cycle(MODIFIERS)):
        size = f"v{lanes}{length}" if lanes else "" if length == "hl" or name in FLOATS else length
        value = opencl_c.number("printf", name + lanes, 0, "int")
        calls.append(rf'printf("%{modifier}{size}{letter}\n", {value})')
    # pocl takes long over a kernel with many.
    return [
        Form(call, f"if (!get_global_id(0)) *(global int *)out = {call};", [], family=str(at // 24))
        for at, call in enumerate(calls)
    ]


def run(forms, folder, options):
    source = folder / "forms.cl"
    source.write_text(opencl_c.source_of(forms))
    modules = opencl_c.compile_spellings(source, options)
    # pocl gives a sign to an unsigned number. C does not, and neither do we.
    source.write_text(re.sub(r"%[+ ]([\d.vhl]*[ouxX])", r"%\1", source.read_text()))
    # The text comes first, and then the buffer.
    want = run_on_device("no reference", source, len(forms), options, on_pocl=True)
    # pocl does not pad a string that it has cut short. C does, and so do we.
    want = want.replace(b"|th|", b"|th      |")
    for route, module in modules.items():
        got = run_on_device(f"not run ({route})", module, len(forms), options)
        if got != want:
            raise StepFailed("wrong", f"{route}: {got.splitlines()[0][:90]}, not {want.splitlines()[0][:90]}")
    return None, modules
