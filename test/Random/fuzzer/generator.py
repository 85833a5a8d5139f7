"""A seed gives a kernel: several programs, each a function with its own slice of the output."""

import random
from bisect import bisect
from dataclasses import dataclass, replace
from itertools import accumulate

import arrays
import calls
import choices
import composites
import control
import cpu
import floats
import integers
import irtypes
import linked
import memory
import pointers
import steps
import workgroups
from builder import OUTPUT_ALIGNMENT, Builder
from settings import ITEMS, Settings
from values import CONTEXT

# pocl takes over a second to load its library for each build, and a few hundredths for each program.
PROGRAMS = 80
# pocl inlines all that can reach a barrier, and its time grows faster than the size of the result.
PROGRAMS_WITH_TRAPS_OR_COLLECTIVES = 8
# A kernel this small has its programs inlined, which lets pocl's work-group passes at them.
MOST_INLINED = 8


def statement(b: Builder) -> None:
    table = [*integers.STEPS, *floats.STEPS, *composites.STEPS, *memory.STEPS, *pointers.STEPS, *cpu.STEPS]
    if b.depth < 2:
        table += [*control.STEPS, *calls.STEPS, *arrays.STEPS, *linked.STEPS]
    if b.settings.traps:
        table += workgroups.TRAPS
    if b.settings.collectives and b.uniform:
        table += workgroups.COLLECTIVES
    with b.step():
        if value := choices.weighted(b.rng, table)(b):
            b.offer(value)


class Program:
    def __init__(self, seed: int, index: int, settings: Settings, inline: bool):
        self.name = f"p{index}"
        if index >= PROGRAMS_WITH_TRAPS_OR_COLLECTIVES:
            settings = replace(settings, traps=False, collectives=False)
        b = Builder(random.Random(f"program {seed} {index}"), settings, self.name, statement)
        attributes = ("alwaysinline" if inline else "noinline") + " convergent" * settings.collectives
        b.line(f"define internal spir_func void @{self.name}({CONTEXT}) {attributes} {{")
        size = b.rng.randint(20, b.one_of(45, 45, 60, 120))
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
    programs: tuple[Program, ...]
    omitted: frozenset[steps.Step]

    @property
    def output_bytes(self) -> int:
        return sum(program.output_bytes for program in self.programs)

    def owner(self, byte: int) -> Program:
        """The program whose slice of the output holds this byte."""
        ends = accumulate(program.output_bytes for program in self.programs)
        return self.programs[bisect(list(ends), byte % self.output_bytes)]

    def input(self) -> bytes:
        return choices.input_bytes(random.Random(f"input {self.seed}"), ITEMS)

    def text(self) -> str | None:
        """The module, or None if it needs a step that is omitted."""
        target = f'target datalayout = "{self.settings.layout.text}"\ntarget triple = "spirv64-unknown-unknown"\n'
        source: list[str] = []
        body, start = [], 0
        for program in self.programs:
            if (lines := steps.lines(program.root, self.omitted)) is None:
                return None
            source += lines
            out = f"%out.{program.name}"
            body += [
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
            *body,
            "ret void",
            "}",
        ]
        return target + irtypes.define_structs(steps.assemble(source))


def generate(seed: int, settings: Settings, count: int) -> Kernel:
    programs = tuple(Program(seed, index, settings, count <= MOST_INLINED) for index in range(count))
    return Kernel(seed, settings, programs, frozenset(step for program in programs for step in program.hidden))
