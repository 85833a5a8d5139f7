"""Runs LLVM's opt, and the pass in it."""

import argparse
import os
import re
import subprocess
import sys
from dataclasses import dataclass


@dataclass(frozen=True)
class Opt:
    plugin: str
    # The sanitizers' runtime, if the plugin needs it.
    preload: str = ""

    @staticmethod
    def add_options(parser: argparse.ArgumentParser) -> None:
        parser.add_argument("--plugin", required=True, help=argparse.SUPPRESS)
        parser.add_argument("--preload", default="", help=argparse.SUPPRESS)

    def run(self, arguments: list[str], text: str = "") -> str:
        environment = os.environ | ({"LD_PRELOAD": self.preload} if self.preload else {})
        done = subprocess.run(["opt", *arguments], input=text, text=True, stdout=subprocess.PIPE, env=environment)
        if done.returncode:
            sys.exit(f"prove: opt {' '.join(arguments)} failed")
        return done.stdout

    def llvm_major(self) -> int:
        return int(re.findall(r"LLVM version (\d+)", self.run(["--version"]))[0])

    def transform(self, text: str, passes: str) -> str:
        return self.run(["-load-pass-plugin", self.plugin, "-verify-each", f"-passes={passes}", "-S"], text)

    def legalize(self, text: str, limb_bits: int) -> str:
        return self.transform(text, f"spirv-legalize<limb-bits={limb_bits}>")
