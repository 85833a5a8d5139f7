"""Copies bitcode from standard input to standard output, with 99 as its producer's major version."""

import string
import sys

ALPHABET = string.ascii_lowercase + string.ascii_uppercase + string.digits + "._"


def char6(text):
    """The bits of text in the bitstream's six-bit code, in the order of the stream."""
    return "".join(f"{ALPHABET.index(letter):06b}"[::-1] for letter in text)


data = sys.stdin.buffer.read()
bits = f"{int.from_bytes(data, 'little'):0{8 * len(data)}b}"[::-1]
start = bits.index(char6("LLVM")) + len(char6("LLVM"))
bits = bits[:start] + char6("99") + bits[start + len(char6("99")) :]
sys.stdout.buffer.write(int(bits[::-1], 2).to_bytes(len(data), "little"))
