"""Runs the `console` blocks of a Markdown page in one shell's folder, and compares what they print.

A line that starts with `$ ` is a command, which a backslash continues; the lines up to the next one are its
standard output and error, in which `...` stands for any text.
"""

import re
import subprocess
import sys
from pathlib import Path

page = Path(sys.argv[1])
blocks = re.findall(r"^```console\n(.*?)^```", page.read_text(), re.M | re.S)
examples = re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks), re.M)
if not examples:
    sys.exit(f"{page} shows no command")
for command, shown in examples:
    run = subprocess.run(["bash", "-c", command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    pattern = ".*".join(map(re.escape, shown.split("...")))
    shows_failure = re.search("error|mismatch", shown, re.I) is not None
    if not re.fullmatch(pattern, run.stdout, re.S) or (run.returncode != 0) != shows_failure:
        sys.exit(f"$ {command}\nexits with {run.returncode} and prints:\n{run.stdout}\nbut {page} shows:\n{shown}")
