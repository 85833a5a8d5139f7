"""Compiles modules from llvm-stress. They are full of undefined behaviour, so they are not run, and may be refused."""

import random
import re
import shutil
import sys
import tempfile
from pathlib import Path

from commands import Command, Outcome, Tools, first_failure, run

MODULE = "stress.ll"
TIME_LIMIT = 60


def with_odd_widths(text: str, rng: random.Random) -> str:
    """llvm-stress knows only the usual widths. Their order stays, so that extensions and truncations stay valid."""
    small, medium = sorted(rng.sample(range(2, 32), 2))
    widths = {"8": small, "16": medium, "64": rng.choice((33, 48, 65, 96, 128, 128, rng.randint(33, 600)))}
    # The two sides of a bitcast may differ in size now. The first parameter is a pointer.
    text = re.sub(r"bitcast .* to (.*)", r"load \1, ptr %0", text)
    return re.sub(r"\bi(8|16|64)\b", lambda match: f"i{widths[match[1]]}", text)


def compile(seed: int, tool: str) -> Command:
    options = [f"--mtriple=spirv{32 if seed & 2 else 64}", f"--limb-bits={32 if seed & 1 else 64}"]
    return [tool, MODULE, *options, "-o", "stress.spv"]


def check(seed: int, tools: Tools, folder: Path) -> Outcome | None:
    rng = random.Random(f"stress {seed}")
    made = run(["llvm-stress", f"-seed={seed}", f"-size={rng.choice((20, 50, 100, 200))}"], folder)
    if made.status:
        return made
    (folder / MODULE).write_text(with_odd_widths(made.output, rng) if rng.random() < 0.7 else made.output)
    # A module that opt does not take would otherwise count as refused.
    prepare = ["opt", "-O2" if rng.random() < 0.2 else "-passes=verify", "-S", MODULE, "-o", MODULE]
    return first_failure([prepare, compile(seed, tools.legalize)], folder, TIME_LIMIT)


def is_refusal(failure: Outcome, tools: Tools) -> bool:
    return failure.command[0] == tools.legalize and failure.status == 1 and "is a bug" not in failure.output


def shrink(seed: int, tools: Tools, folder: Path, failure: Outcome) -> Outcome:
    """llvm-reduce runs this file to ask whether a smaller module fails in the same way."""
    if failure.command[0] != tools.legalize or failure.status < 0:
        return failure
    test = [f"--test-arg={word}" for word in ("-B", __file__, seed, tools.legalize, failure.symptom)]
    run(["llvm-reduce", f"--test={sys.executable}", *test, MODULE, "-o", "reduced.ll"], folder)
    if (folder / "reduced.ll").exists():
        (folder / "reduced.ll").replace(folder / MODULE)
    return first_failure([compile(seed, tools.legalize)], folder, TIME_LIMIT) or failure


def fails_alike(seed: str, tool: str, symptom: str, module: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(module, Path(folder, MODULE))
        return run(compile(int(seed), tool), Path(folder), TIME_LIMIT).symptom == symptom


if __name__ == "__main__":
    sys.exit(not fails_alike(*sys.argv[1:]))
