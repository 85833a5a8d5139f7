"""A seed gives a kernel: several programs, each a function with its own slice of the output."""

import random
from dataclasses import dataclass, replace

import choices
import composites
import control
import floats
import integers
import irtypes
import memory
import steps
import workgroups
from builder import CONTEXT, OUTPUT_ALIGNMENT, Builder

# pocl takes over a second to load its library for each build, and a few hundredths for each program.
PROGRAMS = 80
# pocl inlines all that can reach a barrier, and its time grows faster than the size of the result.
PROGRAMS_WITH_TRAPS_OR_COLLECTIVES = 8


@dataclass(frozen=True)
class Settings:
    """What the programs of a kernel share."""

    llvm: int
    layout: irtypes.Layout
    limb_bits: int
    optimize: bool
    plugin: bool
    traps: bool
    collectives: bool
    items: int = 32
    group: int = 16


def choose_settings(seed, llvm):
    """Eight seeds in a row take the eight routes, and two in three have traps or collectives."""
    rng = random.Random(f"settings {seed}")
    layout = choices.weighted(rng, ((5, irtypes.STANDARD), (4, irtypes.ALIGNED_I128), (1, irtypes.PACKED_I64)))
    traps, collectives = ((False, False), (seed % 5 < 2, seed % 5 >= 2), (True, True))[seed % 3]
    return Settings(llvm, layout, 32 if seed & 2 else 64, bool(seed & 1), bool(seed & 4) and llvm >= 20, traps, collectives)


def statement(b):
    table = integers.STEPS + floats.STEPS + composites.STEPS + memory.STEPS
    table += control.STEPS * (b.depth < 2)
    table += workgroups.TRAPS * b.settings.traps + workgroups.COLLECTIVES * (b.settings.collectives and b.uniform)
    with b.step():
        if value := choices.weighted(b.rng, table)(b):
            b.offer(value)


class Program:
    def __init__(self, seed, index, settings):
        self.name = f"p{index}"
        if index >= PROGRAMS_WITH_TRAPS_OR_COLLECTIVES:
            settings = replace(settings, traps=False, collectives=False)
        b = Builder(random.Random(f"program {seed} {index}"), settings, self.name, statement)
        attributes = "noinline" + " convergent" * settings.collectives
        b.line(f"define internal spir_func void @{self.name}({CONTEXT}) {attributes} {{")
        size = b.rng.randint(20, 45)
        while b.size < size:
            b.statement()
        b.line("ret void")
        b.line("}")
        self.root = b.root
        self.output_bytes = irtypes.round_up(b.output_bytes + 1, OUTPUT_ALIGNMENT)
        # Storing every value would keep every bit of it alive, and hide faults in what drops the unused ones.
        self.hidden = frozenset(step for step, value in b.observers.items() if value in b.used and b.chance(0.9))


@dataclass(frozen=True)
class Kernel:
    seed: int
    settings: Settings
    programs: tuple
    omitted: frozenset

    @property
    def output_bytes(self):
        return sum(program.output_bytes for program in self.programs)

    def input(self):
        return choices.input_bytes(random.Random(f"input {self.seed}"), self.settings.items)

    def text(self):
        """The module, or None if it needs a step that is omitted."""
        source = [f'target datalayout = "{self.settings.layout.text}"', 'target triple = "spirv64-unknown-unknown"']
        calls, start = [], 0
        for program in self.programs:
            if (lines := steps.lines(program.root, self.omitted)) is None:
                return None
            source += lines
            out = f"%out.{program.name}"
            calls += [
                f"{out} = getelementptr i8, ptr addrspace(1) %out, i64 {start}",
                f"call spir_func void @{program.name}({CONTEXT.replace('%out', out)})",
            ]
            start += program.output_bytes
        source += [
            "declare spir_func i64 @_Z13get_global_idj(i32)",
            "define spir_kernel void @random(ptr addrspace(1) %input, ptr addrspace(1) %output) {",
            "%index = call spir_func i64 @_Z13get_global_idj(i32 0)",
            "%id = trunc i64 %index to i32",
            f"%in = getelementptr [{choices.INPUT_BYTES} x i8], ptr addrspace(1) %input, i64 %index",
            f"%out = getelementptr [{start} x i8], ptr addrspace(1) %output, i64 %index",
            *calls,
            "ret void",
            "}",
        ]
        return steps.assemble(source)


def generate(seed, settings, count):
    programs = tuple(Program(seed, index, settings) for index in range(count))
    return Kernel(seed, settings, programs, frozenset().union(*(program.hidden for program in programs)))
