"""A program as a tree of steps, and its text with some of the steps left out.

A step is defined for all operand values, as it holds its own guards. So any step can be left out, and the program
stays defined: the steps inside it remain, and each value that it gave is read from the input instead.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

NAME = re.compile(r"[%@][\w.]+")


@dataclass(eq=False)
class Step:
    # Lines of IR, and the steps between them.
    parts: list["str | Step"] = field(default_factory=list)
    # For each value that other steps may use, the step that reads it from the input. None if nothing can stand in.
    stand_ins: dict[str, "Step | None"] = field(default_factory=dict)

    def walk(self) -> Iterator["Step"]:
        for part in self.parts:
            if isinstance(part, Step):
                yield part
                yield from part.walk()


def lines(root: Step, omitted: frozenset[Step]) -> list[str] | None:
    """The lines of the program, or None if it needs an omitted step."""
    used = {
        name
        for step in (root, *root.walk())
        if step not in omitted
        for part in step.parts
        if isinstance(part, str)
        for name in NAME.findall(part)
    }
    result: list[str] = []

    def add(step: Step) -> bool:
        if step in omitted:
            for name, stand_in in step.stand_ins.items():
                if name in used:
                    if stand_in is None:
                        return False
                    add(stand_in)
        for part in step.parts:
            if isinstance(part, Step):
                if not add(part):
                    return False
            elif step not in omitted:
                result.append(part)
        return True

    return result if add(root) else None


def assemble(source: Iterable[str]) -> str:
    """Sorts lines into a module. Functions may nest, and `%x = here` names the block that it stands in."""
    head: dict[str, None] = {}
    functions, unfinished, labels, blocks = [], [], [], {}
    for line in source:
        if line.startswith(("@", "declare ")):
            head[line] = None
        elif line.startswith("define "):
            unfinished.append([line, "entry:"])
            labels.append("%entry")
        elif line == "}":
            functions.append("\n".join([*unfinished.pop(), line]))
            labels.pop()
        elif line.endswith(":"):
            unfinished[-1].append(line)
            labels[-1] = "%" + line[:-1]
        elif line.endswith(" = here"):
            blocks[line.split()[0]] = labels[-1]
        elif line.startswith("entry "):
            unfinished[-1].insert(2, "  " + line.removeprefix("entry "))
        else:
            unfinished[-1].append("  " + line)
    text = "\n\n".join(["\n".join(head), *functions]) + "\n"
    return NAME.sub(lambda match: blocks.get(match[0], match[0]), text)
