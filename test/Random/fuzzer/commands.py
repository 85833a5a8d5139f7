"""Runs the tools under a time limit, and tells how one failed."""

import os
import re
import shlex
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path

ITEM_FAILED = 4
TIME_LIMIT = 300

Command = list[str]


@dataclass(frozen=True)
class Tools:
    """The programs under test. LLVM's own and spirv-val come from PATH."""

    legalize: str
    run: str
    plugin: str
    # Goes before a command that loads the plugin.
    preload: Command
    llvm: int


@dataclass(frozen=True)
class Outcome:
    command: Command
    # Negative for a signal, as after the time limit.
    status: int
    output: str

    @property
    def program(self) -> str:
        return Path(self.command[0]).name

    @property
    def symptom(self) -> str:
        """What stays the same while a program shrinks, so that one fault does not turn into another."""
        line = re.search(r"(mismatch|error|ERROR).*", self.output)
        words = re.findall(r"\b[a-z]{3,}\b", re.sub(r"'.*?'|\(.*\)|[%@]\S+", "", line[0] if line else ""))
        return " ".join([self.program, str(self.status), *words[:10]])


def llvm_version() -> int:
    text = subprocess.run(["opt", "--version"], capture_output=True, text=True, check=True).stdout
    return int(re.findall(r"LLVM version (\d+)", text)[0])


def sanitizer_preload(plugin: Path) -> Command:
    """opt has no sanitizer runtime, and the plugin of a sanitized build needs one."""
    text = subprocess.run(["ldd", plugin], capture_output=True, text=True, check=False).stdout
    runtime = re.search(r"=> (.*libclang_rt\.asan.*\.so)", text)
    return ["env", f"LD_PRELOAD={runtime[1]}"] if runtime else []


def run(command: Command, folder: Path, limit: int = TIME_LIMIT) -> Outcome:
    # No kernel comes twice, so a cache would only fill the disk.
    environment = {**os.environ, "POCL_KERNEL_CACHE": "0", "POCL_CACHE_DIR": str(folder / "pocl")}
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, start_new_session=True
    ) as child:
        try:
            output = child.communicate(timeout=limit)[0].decode(errors="replace")
        except subprocess.TimeoutExpired:
            # The whole group, as the tools do their work in child processes.
            os.killpg(child.pid, signal.SIGKILL)
            output = f"error: no result within {limit} seconds\n"
    # Some programs trap on purpose, and their buffers are still compared.
    return Outcome(command, 0 if child.returncode == ITEM_FAILED else child.returncode, output)


def first_failure(commands: list[Command], folder: Path, limit: int = TIME_LIMIT) -> Outcome | None:
    """Runs commands in `folder` until one fails, and leaves them there as a script."""
    script = folder / "reproduce.sh"
    head = ["#!/bin/sh -e", f"""cd "$(dirname "$0")" && export PATH={shlex.quote(os.environ["PATH"])}"""]
    script.write_text("\n".join([*head, *(f"{shlex.join(c)} || [ $? = {ITEM_FAILED} ]" for c in commands), ""]))
    script.chmod(0o755)
    return next((outcome for command in commands if (outcome := run(command, folder, limit)).status), None)
