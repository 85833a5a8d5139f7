"""Takes a kernel through the tools, and tells how it failed."""

import os
import re
import shlex
import subprocess
from dataclasses import dataclass

TIME_LIMIT = 300


@dataclass(frozen=True)
class Tools:
    """opt, llc and llvm-stress come from PATH."""

    tool: str
    plugin: str


@dataclass(frozen=True)
class Failure:
    command: list
    # Negative for a signal, and None for a command that passed the time limit.
    status: int | None
    output: str

    @property
    def symptom(self):
        """What stays the same while a kernel shrinks, so that one fault does not turn into another."""
        line = re.search(r"(mismatch|error|ERROR).*|$", self.output)[0]
        return self.command[0], self.status, re.findall(r"\b[a-z]{3,}\b", re.sub(r"'.*?'|[%@]\S+", "", line))[:6]


def llvm_version():
    text = subprocess.run(["opt", "--version"], capture_output=True, text=True, check=True).stdout
    return int(re.search(r"LLVM version (\d+)", text)[1])


def execute(commands, folder):
    """Runs commands in `folder` up to the first that fails, and leaves them there as a script."""
    script = ["#!/bin/sh -e", 'cd "$(dirname "$0")"', *map(shlex.join, commands)]
    (folder / "reproduce.sh").write_text("\n".join(script) + "\n")
    (folder / "reproduce.sh").chmod(0o755)
    # No kernel comes twice, so a cache would only fill the disk.
    environment = {**os.environ, "POCL_KERNEL_CACHE": "0", "POCL_CACHE_DIR": str(folder.resolve() / "pocl")}
    for command in commands:
        try:
            done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, timeout=TIME_LIMIT)
        except subprocess.TimeoutExpired:
            return Failure(command, None, f"error: no result within {TIME_LIMIT} seconds\n")
        if done.returncode:
            return Failure(command, done.returncode, (done.stdout + done.stderr).decode(errors="replace"))
    return None


def check(kernel, tools, folder):
    """Compares the device with the host. Gives a Failure, or None."""
    settings, source, commands = kernel.settings, "kernel.ll", []
    (folder / source).write_text(kernel.text())
    (folder / "input.bin").write_bytes(kernel.input())
    if settings.optimize:
        commands.append(["opt", "-O2", "-S", source, "-o", source := "optimized.ll"])
    route = [f"--limb-bits={settings.limb_bits}"]
    if settings.plugin:
        passes = f"-passes=spirv-legalize<limb-bits={settings.limb_bits}>"
        commands.append(["opt", "-load-pass-plugin", tools.plugin, passes, source, "-o", "legal.bc"])
        commands.append(["llc", "-filetype=obj", "legal.bc", "-o", "legal.spv"])
        route = ["--against", "legal.spv"]
    launch = ["--global", str(settings.items), "--local", str(settings.group), "--arg", "u8[]=@input.bin"]
    launch += ["--arg", f"u8[{kernel.output_bytes * settings.items}]=random"]
    return execute([*commands, [tools.tool, source, "--check", *route, *launch]], folder)


def stress(seed, tools, folder):
    """Compiles a module from llvm-stress. It is full of undefined behaviour, so it is not run, and may be refused."""
    size = (20, 50, 100, 200)[seed // 2 % 4]
    generate = ["llvm-stress", f"-seed={seed}", f"-size={size}", "-o", "stress.ll"]
    options = ["--mtriple=spirv64", f"--limb-bits={32 if seed & 1 else 64}"]
    return execute([generate, [tools.tool, "stress.ll", *options, "-o", "stress.spv"]], folder)


def is_refusal(failure):
    return failure.command[0] != "llvm-stress" and failure.status == 1 and "bug in spirv-legalize" not in failure.output
