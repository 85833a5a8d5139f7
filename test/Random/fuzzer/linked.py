"""Lists and trees as clang writes them at -O0: each pointer lives in a variable, and some lead to other pointers."""

import choices
import memory
from builder import Builder, Steps
from irtypes import GENERIC, I1, PRIVATE, Array, Struct
from values import Value


class Shape:
    """A node has a key and one or two links, in any order. With one link the nodes form a list, and with two a tree."""

    def __init__(self, b: Builder):
        self.b, self.key, self.pointer = b, choices.integer(b.rng, 130), b.one_of(PRIVATE, PRIVATE, GENERIC)
        fields = [self.pointer] * b.one_of(1, 2)
        self.key_at = b.rng.randint(0, len(fields))
        fields.insert(self.key_at, self.key)
        self.links = [at for at in range(len(fields)) if at != self.key_at]
        self.node, self.null = Struct(tuple(fields), named=True), Value(self.pointer, "null")

    def field(self, node: Value, at: int) -> Value:
        # LLVM folds the address of a first member away, so both forms occur.
        if at == 0 and self.b.chance(0.5):
            return node
        return self.b.emit(node.type, f"getelementptr inbounds {self.node}, {node}, i32 0, i32 {at}")

    def load(self, address: Value) -> Value:
        return self.b.emit(self.pointer, f"load {self.pointer}, {address}")

    def load_key(self, node: Value) -> Value:
        return self.b.emit(self.key, f"load {self.key}, {self.field(node, self.key_at)}")

    def variable(self, value: Value) -> Value:
        address = self.b.emit(PRIVATE, f"alloca {value.type}")
        self.b.line(f"store {value}, {address}")
        return address

    def define_search(self, finds_link: bool) -> str:
        """A function that walks down from a link until it meets the key or a null. It gives the link at which it
        stopped, or else the node, which may be null."""
        b, name = self.b, self.b.symbol("search")
        b.line(f"define internal {self.pointer} {name}({self.pointer} %root, {self.key} %key) noinline optnone {{")
        link, key = self.variable(Value(self.pointer, "%root")), Value(self.key, "%key")
        b.line("br label %test")
        b.line("test:")
        is_null = b.emit(I1, f"icmp eq {self.load(self.load(link))}, null")
        b.line(f"br {is_null}, label %missing, label %compare")
        b.line("compare:")
        b.line(f"br {b.compare('eq', self.load_key(self.load(self.load(link))), key)}, label %found, label %descend")
        b.line("descend:")
        node = self.load(self.load(link))
        children = [self.field(node, at) for at in self.links]
        child = b.select(b.compare("ult", key, self.load_key(node)), *children) if children[1:] else children[0]
        b.line(f"store {child}, {link}")
        b.line("br label %test")
        b.line("found:")
        b.line(f"ret {self.load(link) if finds_link else self.load(self.load(link))}")
        b.line("missing:")
        b.line(f"ret {self.load(link) if finds_link else self.null}")
        b.line("}")
        return name

    def define_insert(self) -> str:
        """A node whose key is there already takes the place of the old one and of all below it."""
        b, search, name = self.b, self.define_search(finds_link=True), self.b.symbol("insert")
        b.line(f"define internal void {name}({self.pointer} %root, {self.pointer} %node) noinline optnone {{")
        root, node = (self.variable(Value(self.pointer, parameter)) for parameter in ("%root", "%node"))
        for at in self.links:
            b.line(f"store {self.null}, {self.field(self.load(node), at)}")
        link = b.emit(
            self.pointer, f"call {self.pointer} {search}({self.load(root)}, {self.load_key(self.load(node))})"
        )
        b.line(f"store {self.load(node)}, {link}")
        b.line("ret void")
        b.line("}")
        return name


def build_and_search(b: Builder) -> Value:
    """Inserts some nodes, looks for a key, and gives the key of the first child of the node that it finds."""
    shape = Shape(b)
    keys = [b.variable(shape.key) for _ in range(b.rng.randint(2, 4))]
    insert, find = shape.define_insert(), shape.define_search(finds_link=False)

    def cast(address: Value) -> Value:
        return address if shape.pointer == PRIVATE else b.cast("addrspacecast", address, shape.pointer)

    nodes, root = cast(memory.allocate(b, Array(len(keys), shape.node), 16)), cast(memory.allocate(b, shape.pointer, 8))
    b.line(f"store {shape.null}, {root}")
    for index, key in enumerate(keys):
        node = b.emit(shape.pointer, f"getelementptr {shape.node}, {nodes}, i32 {index}")
        b.line(f"store {key}, {shape.field(node, shape.key_at)}")
        b.line(f"call void {insert}({root}, {node})")

    def or_root(node: Value) -> Value:
        return b.select(b.emit(I1, f"icmp eq {node}, null"), shape.load(root), node)

    found = b.emit(shape.pointer, f"call {shape.pointer} {find}({root}, {b.one_of(*keys, b.constant(shape.key))})")
    return shape.load_key(or_root(shape.load(shape.field(or_root(found), b.one_of(*shape.links)))))


STEPS: Steps = ((0.25, build_and_search),)
