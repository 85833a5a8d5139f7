"""A random kernel in which checks fail beside every kind of collective."""

from collections.abc import Callable
from dataclasses import replace

from program import VARIABLES, Place, Program

# In the model, `given` holds what the healthy items of the scope have offered, by their lanes.
COLLECTIVES = {
    "{scope}_reduce_add({x})": "sum(given.values())",
    "{scope}_reduce_min({x})": "min(given.values())",
    "{scope}_reduce_max({x})": "max(given.values())",
    "{scope}_scan_inclusive_add({x})": "sum(v for at, v in given.items() if at <= lane)",
    "{scope}_scan_exclusive_max({x})": "max([0] + [v for at, v in given.items() if at < lane])",
    "!!{scope}_any({x} & 1)": "any(v & 1 for v in given.values())",
    "!!{scope}_all({x} & 3)": "all(v & 3 for v in given.values())",
}


class FailingProgram(Program):
    SHARES = (0.6, 1, 1)
    KEEPS_WIDTH = True

    def more_choices(self, at: Place) -> list[Callable[[Place], None]]:
        if not (at.waits and at.uniform):
            return [self.check_in_callee]
        loops = [self.loop_with_bad_bound, self.vote_on_branch] * (at.depth < 3 and self.budget > 0)
        return [self.combine] * 3 + [self.broadcast, self.ballot, self.check_in_callee, *loops]

    def check(self, at: Place) -> None:
        self.check_any(at)

    def check_in_callee(self, at: Place) -> None:
        value = self.term(at)
        self.line(at, f"d ^= checked({value});", f"if {value} & 15 == 5: return failed.add(gid)", f"d ^= {value} >> 1")

    def gather(self, at: Place, scope: str, value: str, c: str, python: str) -> None:
        """Assigns a collective's result to a variable."""
        target, width = self.rng.choice(VARIABLES), "width" if scope == "sub_group" else "size"
        self.line(at, f"{target} = {c};", f"offers[lid] = {value}", "yield", f"lane = lid % {width}",
                  f"given = {{i % {width}: v for i, v in offers.items() if i // {width} == lid // {width}}}",
                  f"{target} = ({python}) & MASK", "yield", "offers.clear()", "yield")  # fmt: skip

    def combine(self, at: Place) -> None:
        scope, value = self.rng.choice(["sub_group", "work_group"]), self.rng.choice(VARIABLES)
        c, python = self.rng.choice(list(COLLECTIVES.items()))
        self.gather(at, scope, value, c.format(scope=scope, x=value), python)

    def ballot(self, at: Place) -> None:
        value = self.rng.choice(VARIABLES)
        self.gather(at, "sub_group", value, f"(sub_group_barrier(1), sub_group_ballot({value} & 1).x)",
                    "sum((v & 1) << at for at, v in given.items())")  # fmt: skip

    def broadcast(self, at: Place) -> None:
        """The value of an item that has failed is unspecified, so it is not used."""
        value, number = self.rng.choice(VARIABLES), self.term(at, uniform=True)
        if self.rng.random() < 0.5:
            scope, own, count, model = "work_group", "lid", "size", "size"
        else:
            scope, own, count = "sub_group", "get_sub_group_local_id()", "get_sub_group_size()"
            model = "min(width, size - lid // width * width)"
        source = f"{number} % {count}"
        c = f"{scope}_broadcast({value}, {source}) & -!!{scope}_any({own} == {source})"
        self.gather(at, scope, value, c, f"given.get({number} % {model}, 0)")

    def shuffle(self, at: Place) -> None:
        value, number = self.rng.choice(VARIABLES), self.term(at)
        source = f"{number} % get_sub_group_size()"
        healthy = "sub_group_reduce_add(1u << get_sub_group_local_id())"
        c = f"sub_group_shuffle({value}, {source}) & -({healthy} >> {source} & 1)"
        self.gather(at, "sub_group", value, c, f"given.get({number} % min(width, size - lid // width * width), 0)")

    def vote_on_branch(self, at: Place) -> None:
        value = self.rng.choice(VARIABLES)
        self.line(at, f"if (work_group_any({value} & 1)) {{", f"offers[lid] = {value} & 1", "yield",
                  "said = any(offers.values())", "yield", "offers.clear()", "yield", "if said:")  # fmt: skip
        self.block(replace(at, depth=at.depth + 1), self.rng.randint(1, 2))
        self.line(at, "}")

    def loop_with_bad_bound(self, at: Place) -> None:
        """Only a check ends the loop: for some items, or for all."""
        name, bound = f"i{len(self.c)}", f"({self.term(at, True)} & 3)"
        bad = self.rng.choice(["(a & 7) == 0", "lid == 0", "group == 1"])
        inner = replace(at, depth=at.depth + 1, in_loop=True, loop_is_free=False, counters=(*at.counters, (name, True)))
        self.line(at, f"uint {name}m = {bound}; ulong {name}n = {bad} ? (ulong)(arg | 1) << 30 : {name}m;",
                  f"{name}m = {bound}", f"{name}n = 1 << 30 if {bad} else {name}m")  # fmt: skip
        self.line(at, f"for (ulong {name}l = 0; {name}l < {name}n; ++{name}l) {{ uint {name} = {name}l;",
                  f"for {name} in range({name}n):")  # fmt: skip
        self.require(inner, f"{name} < {name}m")
        self.block(inner, self.rng.randint(1, 2))
        self.line(at, "}")
