"""Runs many forms in one kernel, and halves a batch that fails until the form at fault stands alone."""

import dataclasses
import math
import os
import pathlib
import subprocess
import sys
import tempfile

import values

LIMIT_S = 300


@dataclasses.dataclass
class Form:
    """One call, with code that computes it."""

    name: str
    code: str
    # Where each part of the result starts, its kind and its lanes.
    results: list
    ulps: int = 0
    zeros_alike: bool = False
    # A lane for which the reference has an infinity or a NaN may hold anything.
    only_finite: bool = False
    # The device may round a denormal float to zero, or to the smallest normal one.
    flushes: bool = False
    # Its suite compares the results by a model of its own.
    has_model: bool = False
    # Forms of one family share a kernel, since a reference has all of them or none.
    family: str = ""
    declarations: str = ""


class StepFailed(Exception):
    """The verdict, and what the program said."""


def step(verdict, *words, env=None):
    try:
        done = subprocess.run([str(word) for word in words], capture_output=True, timeout=LIMIT_S, env=env)
    except subprocess.TimeoutExpired:
        raise StepFailed(verdict, "no end") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().splitlines() or [f"status {done.returncode}"]
        raise StepFailed(verdict, next((line for line in said if "error:" in line or "Cannot" in line), said[-1]))
    return done.stdout


def run_on_device(verdict, program, count, options, group=(values.GROUP, 1), on_pocl=False):
    python = ["with-mesa"] * (options.driver == "mesa" and not on_pocl) + [sys.executable, "-B"]
    env = {**os.environ, "OCL_ICD_VENDORS": options.pocl_vendors} if on_pocl else None
    device = pathlib.Path(__file__).with_name("device.py")
    size = values.ITEMS * count * values.RESULT_BYTES
    groups = values.ITEMS // math.prod(group)
    return step(verdict, *python, device, program, options.data, size, groups, *group, env=env)


def judge(suite, forms, options):
    """A verdict and a detail for each form."""
    try:
        with tempfile.TemporaryDirectory(dir=options.scratch) as folder:
            want, routes = suite.run(forms, pathlib.Path(folder), options)
    except StepFailed as failure:
        if len(forms) == 1:
            return [(forms[0], *failure.args)]
        half = len(forms) // 2
        return judge(suite, forms[:half], options) + judge(suite, forms[half:], options)
    verdicts = []
    for index, form in enumerate(forms):
        differences = [
            f"{route}: {found}"
            for route, got in routes.items()
            # A suite that gives no reference has compared for itself.
            if want is not None and (found := values.find_difference(form, index, len(forms), want, got))
        ]
        verdicts.append(
            (form, "wrong", differences[0]) if differences else (form, "right" if routes else "only compiled", "")
        )
    return verdicts
