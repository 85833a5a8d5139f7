"""One random kernel of loops, branches, barriers and checks, in OpenCL C and as a Python model of a work-item."""

import array
import random
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

ROW, GROUPS, MAX_GROUP = 16, 2, 16
VARIABLES = "abcd"
ONE_ROW = "gid = get_global_id(0), lid = get_local_id(0), group = get_group_id(0), size = get_local_size(0)"
SEVERAL_ROWS = """width = get_local_size(0), gid = get_global_id(1) * width + get_global_id(0),
    lid = get_local_id(1) * width + get_local_id(0), group = get_group_id(1), size = width * get_local_size(1)"""
PRELUDE = """
typedef unsigned _BitInt(128) u128;
static __attribute__((noinline)) u128 square(u128 x) { return x * x; }
static uint wide(uint x) { return square((u128)x << 40 | 7) >> 70; }
// Before __builtin_trap, LLVM may drop the item's last stores.
__attribute__((noreturn)) void abort(void);
#define CHECK(holds) if (!(holds)) abort()
static __attribute__((noinline)) uint checked(uint x) {
  CHECK((x & 15) != 5);
  return x >> 1;
}
static __attribute__((noinline)) uint clipped(global uint *row, uint x) {
  if (x & 1) return row[x >> 1 & 3];
  return x & 2 ? 5 : row[3] / (x | 1);
}
"""


@dataclass(frozen=True)
class Place:
    """What a statement may do where it stands."""

    depth: int = 0
    # All the group's items that have not trapped come here together.
    uniform: bool = True
    # No barrier can follow, so an item may leave alone.
    is_last: bool = False
    in_loop: bool = False
    # The loop around has no barrier, so an item may leave it alone.
    loop_is_free: bool = False
    waits: bool = True
    counters: tuple[tuple[str, bool], ...] = ()


class Program:
    # Of the kernels with barriers, with sub-group operations, and with checks.
    SHARES = (0.55, 0.15, 0.2)
    # Whether the kernel stores the size of its sub-groups, for the model.
    KEEPS_WIDTH = False

    def __init__(self, seed: int):
        self.seed, self.name = seed, f"k{seed}"
        self.rng = rng = random.Random(seed)
        self.group = rng.choice([1, 2, 3, 4, 7, 8, 16, 16])
        self.barriers, self.shuffles, self.traps = (rng.random() < share for share in self.SHARES)
        # A tidy kernel is made like numeric code: its uniform loops count up to an argument, and nothing leaves them.
        # Most such kernels are on pocl's list of shapes. One in three has a flaw, which may put it just outside.
        self.is_tidy = not self.traps and rng.random() < 0.7
        self.flaws = int(rng.random() < 0.33)
        # Sub-groups need not span the rows of a group.
        rows = [height for height in (1, 1, 1, 2, self.group) if self.group % height == 0]
        self.height = 1 if self.shuffles else rng.choice(rows)
        # The last group is partial: its items from `count` on fail the bounds check.
        self.count = GROUPS * self.group - rng.randrange(self.group)
        self.argument = rng.getrandbits(32)
        self.sizes = [rng.choice([0, 1, 2, 3, 3]) for _ in range(4)]
        self.data = [rng.getrandbits(rng.choice([3, 32])) for _ in range(GROUPS * self.group * ROW)]
        self.c: list[str] = []
        self.python: list[str] = []
        self.budget = rng.randint(5, 14)
        self.block(Place(waits=self.barriers or self.shuffles), rng.randint(2, 4))
        self.budget += 2
        self.block(Place(waits=False, is_last=True), rng.randint(1, 2))
        self.line(Place(), "row[0] ^= a + 3 * b + 5 * c + 7 * d;", "row[0] ^= (a + 3 * b + 5 * c + 7 * d) & MASK")

    def line(self, at: Place, c: str, *python: str) -> None:
        self.c.append("  " * (at.depth + 1) + c)
        self.python += ["    " * (at.depth + 1) + text for text in python]

    def assign(self, at: Place, target: str, value: str) -> None:
        self.line(at, f"{target} = {value};", f"{target} = ({value}) & MASK")

    def cell(self, at: Place) -> str:
        return f"row[{self.rng.choice([0, 1, 2, self.rng.randrange(8), f'{self.term(at)} & 7'])}]"

    def term(self, at: Place, uniform: bool = False) -> str:
        counters = [name for name, is_uniform in at.counters if is_uniform or not uniform]
        shared = ["arg", f"(arg >> {self.rng.randrange(30)})", "group", "size", "rows[14]", *counters, *counters]
        if uniform or self.rng.random() < 0.2:
            return self.rng.choice(shared)
        return self.rng.choice([*VARIABLES, *VARIABLES, "lid", "gid", f"row[{self.rng.randrange(4)}]"])

    def value(self, at: Place) -> str:
        left, right = self.term(at), self.rng.choice([self.term(at), self.cell(at)])
        if self.rng.random() < 0.06:
            return self.rng.choice([f"wide({left})", f"clipped(row, {left})"])
        return f"({left} {self.rng.choice('+-^*')} {right}) + {self.rng.randrange(100)}"

    def condition(self, at: Place, uniform: bool) -> str:
        if not uniform and self.rng.random() < 0.4:
            return self.rng.choice(["gid < count", "gid < count", "lid == 0", "lid != 0", "lid + 1 < size"])
        return f"({self.term(at, uniform)} & 3) {self.rng.choice(['<', '==', '!=', '>'])} {self.rng.randint(1, 2)}"

    def block(self, at: Place, length: int) -> None:
        for _ in range(length):
            self.budget -= 1
            choices = [self.compute] * 3 + [self.store] * 3 + [self.leave, self.keep] + [self.check] * 2 * self.traps
            if at.depth < 3 and self.budget > 0:
                choices += [self.branch] * 3 + [self.loop] * 4
            if at.waits and at.uniform:
                choices += [self.exchange] * 4 * self.barriers + [self.shuffle] * 3 * self.shuffles
                choices += [self.guarded_parts] * 2 * self.barriers
            self.rng.choice(choices + self.more_choices(at))(at)

    def more_choices(self, at: Place) -> list[Callable[[Place], None]]:
        return []

    def compute(self, at: Place) -> None:
        self.assign(at, self.rng.choice(VARIABLES), self.rng.choice([self.value(at), self.cell(at)]))

    def store(self, at: Place) -> None:
        self.assign(at, self.cell(at), self.value(at))

    def keep(self, at: Place) -> None:
        """Through a private array, by an index that only a run can tell."""
        place = f"kept[{self.term(at)} & 3]"
        self.assign(at, *self.rng.choice([(place, self.value(at)), (self.rng.choice(VARIABLES), place)]))

    def is_flawed(self) -> bool:
        """Whether a statement that a tidy kernel avoids may stand here."""
        if not self.is_tidy:
            return True
        self.flaws -= 1
        return self.flaws >= 0

    def guarded_parts(self, at: Place) -> None:
        """As KernelAbstractions writes a kernel: a value is defined only under the guard around each part."""
        name, inner = f"t{len(self.c)}", replace(at, depth=at.depth + 1, uniform=False, in_loop=False)
        self.line(at, f"uint {name}; if (gid < count) {{", "if gid < count:")
        self.assign(inner, name, self.cell(at))
        self.block(inner, self.rng.randint(0, 1))
        self.line(at, "} barrier(2);", "yield")
        self.line(at, "if (gid < count) {", "if gid < count:")
        self.block(inner, self.rng.randint(0, 2))
        self.assign(inner, self.cell(at), f"{name} + {self.term(at)}")
        self.line(at, "}")

    def check(self, at: Place) -> None:
        """What a trapped item gives to a shuffle is unspecified, so there the two partners trap together."""
        if not self.shuffles:
            return self.check_any(at)
        if not at.uniform:
            return self.store(at)
        self.require(at, f"((lid >> 1) + {self.term(at, True)} & 7) != 0")

    def check_any(self, at: Place) -> None:
        self.require(at, self.rng.choice(["gid < count", f"({self.term(at, self.rng.random() < 0.2)} & 7) != 0"]))

    def require(self, at: Place, holds: str) -> None:
        self.line(at, f"CHECK({holds});", f"if not ({holds}): return failed.add(gid)")

    def leave(self, at: Place) -> None:
        words = ["return"] * (at.uniform or at.is_last) + ["break", "break"] * (
            at.in_loop and (at.uniform or at.loop_is_free)
        )
        if not words or (at.in_loop and not self.is_flawed()):
            return self.store(at)
        word = self.rng.choice(words)
        test = self.condition(at, uniform=not (at.is_last if word == "return" else at.loop_is_free))
        self.line(at, f"if ({test}) {word};", f"if {test}: {word}")

    def branch(self, at: Place) -> None:
        uniform = self.rng.random() < 0.5
        test, inner = self.condition(at, uniform), replace(at, depth=at.depth + 1, uniform=at.uniform and uniform)
        self.line(at, f"if ({test}) {{", f"if {test}:")
        self.block(inner, self.rng.randint(1, 3))
        if self.rng.random() < 0.3:
            self.line(at, "} else {", "else:")
            self.block(inner, self.rng.randint(1, 2))
        self.line(at, "}")

    def loop(self, at: Place) -> None:
        name = f"i{len(self.c)}"
        uniform = self.rng.random() < 0.6 or (self.is_tidy and at.in_loop and not self.is_flawed())
        waits = at.waits and at.uniform and uniform and self.rng.random() < 0.6
        bound = self.rng.choice(
            [str(self.rng.randint(2, 9)), *[f"({self.term(at, uniform)} & 3) + {self.rng.randrange(3)}"] * 3]
        )
        if self.is_tidy and uniform and self.rng.random() < 0.6:
            # The compiler cannot tell how small this is, so the loop keeps its guard and is not unrolled.
            bound = f"sizes[{self.rng.randrange(4)}]"
        inner = replace(at, depth=at.depth + 1, uniform=waits, in_loop=True, loop_is_free=not waits, waits=waits,
                        counters=(*at.counters, (name, waits)))  # fmt: skip
        tests_first = self.rng.random() < 0.6
        self.line(at, f"uint {name} = 0, {name}n = {bound};", f"{name}, {name}n = 0, {bound}")
        self.line(
            at,
            f"while ({name} < {name}n) {{" if tests_first else "do {",
            f"while {name} < {name}n or {name} < {int(not tests_first)}:",
        )
        self.block(inner, self.rng.randint(1, 3))
        self.assign(inner, name, f"{name} + 1")
        self.line(at, "}" if tests_first else f"}} while ({name} < {name}n);")

    def exchange(self, at: Place) -> None:
        other = f"(lid + {self.rng.randint(1, 5)}) % size"
        own, theirs, fence = self.rng.choice(
            [("tile[lid]", f"tile[{other}]", 1), ("row[15]", f"rows[{other} * {ROW} + 15]", 2)]
        )
        if self.rng.random() < 0.7:
            self.assign(at, own, self.value(at))
            self.line(at, f"barrier({fence});", "yield")
            self.assign(at, self.rng.choice(VARIABLES), theirs)
        self.line(at, f"barrier({fence});", "yield")

    def shuffle(self, at: Place) -> None:
        """Between neighbours, so that the size of a sub-group does not matter."""
        target, source = self.rng.choice(VARIABLES), self.rng.choice(VARIABLES)
        self.line(at, f"{target} = sub_group_shuffle({source}, get_sub_group_local_id() ^ flip);",
                  f"lanes[lid] = {source}", "yield", f"{target} = lanes[lid ^ flip]", "yield")  # fmt: skip

    def source(self) -> str:
        body = "\n".join(self.c)
        tile = f"local uint tile[{MAX_GROUP}]; tile[lid] = 0; barrier(1);" if re.search(r"\btile\b", body) else ""
        ids = ONE_ROW if self.height == 1 else SEVERAL_ROWS
        return f"""
kernel void {self.name}(global uint *all, uint arg, uint count, uint4 sizes) {{
  uint {ids};
  global uint *row = all + gid * {ROW}, *rows = all + group * size * {ROW};
  uint a = row[0], b = row[1], c = gid, d = arg, flip = (lid ^ 1) < size, kept[4] = {{1, 2, 3, 4}};
  {tile}{"row[13] = get_max_sub_group_size();" * self.KEEPS_WIDTH}
{body}
}}
"""

    def expected(self, lanes_per_sub_group: int) -> tuple[list[int], set[int]]:
        """The buffer, and the items that fail. Each item is a generator that yields where it waits."""
        head = "def item(gid, lid, group, size, arg, count, row, rows, tile, lanes):\n"
        start = "    a, b, c, d, flip, kept = row[0], row[1], gid, arg, (lid ^ 1) < size, [1, 2, 3, 4]\n    yield\n"
        scope = {"MASK": 0xFFFFFFFF, "wide": lambda x: ((x << 40 | 7) ** 2 % (1 << 128) >> 70) & 0xFFFFFFFF}
        failed: set[int] = set()
        scope |= {"sizes": self.sizes, "failed": failed, "width": lanes_per_sub_group, "offers": {}}
        scope["clipped"] = lambda row, x: row[x >> 1 & 3] if x & 1 else 5 if x & 2 else row[3] // (x | 1)
        exec(head + start + "\n".join(self.python), scope)
        words = memoryview(array.array("I", self.data))
        if self.KEEPS_WIDTH:
            words[13::ROW] = array.array("I", [lanes_per_sub_group] * GROUPS * self.group)
        for group in range(GROUPS):
            size, first = self.group, group * self.group
            shared = (words[first * ROW :], [0] * size, [0] * size)
            launch = (group, size, self.argument, self.count)
            items = [scope["item"](first + i, i, *launch, words[(first + i) * ROW :], *shared) for i in range(size)]
            while items:
                items = [item for item in items if next(item, "ended") is None]
        return words.tolist(), failed
