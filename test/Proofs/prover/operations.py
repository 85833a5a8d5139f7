"""A claim for each kind of operation, from its name, its width and the forms of its operands."""

from claims import Claim, Method, Register, literal

Form = str | int


def title(name: str, bits: int, *forms: Form) -> str:
    described = [f"{form:#x}" if isinstance(form, int) else form or "any" for form in forms]
    return f"{name} i{bits}" + (f" of {', '.join(described)}" if any(form != "" for form in forms) else "")


def instruction(family: str, opcode: str, bits: int, x: Form = "", y: Form = "", method: Method = Method.BITS) -> Claim:
    claim = Claim(family, title(opcode, bits, x, y), method)
    return claim.returns(claim.binary(opcode, claim.operand(bits, x), claim.operand(bits, y)))


def intrinsic(
    family: str, name: str, bits: int, *forms: Form, last: Register | None = None, method: Method = Method.BITS
) -> Claim:
    """Last is an immediate operand."""
    claim = Claim(family, title(name, bits, *forms) + (f" ({last})" if last else ""), method)
    args = [claim.operand(bits, form) for form in forms] + ([last] if last else [])
    result = f"{{ i{bits}, i1 }}" if name.endswith("overflow") else f"i{bits}"
    return claim.returns(claim.call(result, name, [f"i{bits}"], *args))


def three_way(name: str, bits: int, result_bits: int) -> Claim:
    claim = Claim("compare", f"{name} i{bits} to i{result_bits}")
    x, y = claim.operand(bits), claim.operand(bits)
    return claim.returns(claim.call(f"i{result_bits}", name, [f"i{result_bits}", x.type], x, y))


def masked_shift(opcode: str, bits: int, logic: str, mask: int) -> Claim:
    """Some bits of the amount are known."""
    claim = Claim("shift", f"{opcode} i{bits} by an amount {logic} {mask:#x}")
    x, amount = claim.operand(bits), claim.operand(bits)
    return claim.returns(claim.binary(opcode, x, claim.binary(logic, amount, literal(bits, mask))))


def frozen(opcode: str, bits: int) -> Claim:
    claim = Claim("select, switch, freeze", f"freeze of {opcode} i{bits}")
    made = claim.binary(opcode, claim.operand(bits), claim.operand(bits))
    return claim.returns(claim.emit(made.type, f"freeze {made}"))


def select(bits: int) -> Claim:
    claim = Claim("select, switch, freeze", f"select i{bits}")
    condition, x, y = claim.operand(1), claim.operand(bits), claim.operand(bits)
    return claim.returns(claim.emit(x.type, f"select {condition}, {x}, {y}"))


def switch(bits: int) -> Claim:
    claim = Claim("select, switch, freeze", f"switch and phi i{bits}")
    x, y = claim.operand(bits), claim.operand(bits)
    values = sorted({1, 1 << bits - 1, (1 << bits) - 1})
    cases = " ".join(f"{literal(bits, value)}, label %case{at}" for at, value in enumerate(values))
    claim.lines += ["br label %test", "test:", f"switch {x}, label %end [ {cases} ]"]
    for at in range(len(values)):
        claim.lines += [f"case{at}:", "br label %end"]
    claim.lines.append("end:")
    incoming = "".join(f", [ {literal(bits, ~value).text}, %case{at} ]" for at, value in enumerate(values))
    return claim.returns(claim.emit(x.type, f"phi {x.type} [ {y.text}, %test ]{incoming}"))


def conversion(family: str, opcode: str, source: str, result: str) -> Claim:
    claim = Claim(family, f"{opcode} {source} to {result}")
    x = claim.parameter(source)
    if opcode.endswith(".sat"):
        return claim.returns(claim.call(result, opcode, [result, source], x))
    return claim.returns(claim.cast(opcode, x, result))


def to_float(opcode: str, bits: int, form: str, result: str) -> Claim:
    claim = Claim("integer to float", f"{title(opcode, bits, form)} to {result}")
    return claim.returns(claim.cast(opcode, claim.operand(bits, form), result))


def load(bits: int) -> Claim:
    claim = Claim("load, store", f"load i{bits}")
    return claim.returns(claim.emit(f"i{bits}", f"load i{bits}, {claim.parameter('ptr')}, align 1"))


def store(bits: int) -> Claim:
    claim = Claim("load, store", f"store i{bits}")
    claim.lines.append(f"store {claim.operand(bits)}, {claim.parameter('ptr')}, align 1")
    return claim.returns(None)


def lane_of(bits: int, lane_bits: int, lane: int) -> Claim:
    vector = f"<{bits // lane_bits} x i{lane_bits}>"
    claim = Claim("casts", f"bitcast i{bits} to {vector}, lane {lane}")
    lanes = claim.cast("bitcast", claim.operand(bits), vector)
    return claim.returns(claim.emit(f"i{lane_bits}", f"extractelement {lanes}, i32 {lane}"))


def three_lanes(claim: Claim, bits: int) -> Register:
    vector = Register(f"<3 x i{bits}>", "poison")
    for lane in range(3):
        vector = claim.emit(vector.type, f"insertelement {vector}, {claim.operand(bits)}, i32 {lane}")
    return vector


def joined_lanes(bits: int) -> Claim:
    claim = Claim("casts", f"bitcast <3 x i{bits}> to i{3 * bits}")
    return claim.returns(claim.cast("bitcast", three_lanes(claim, bits), f"i{3 * bits}"))


def reduction(name: str, bits: int) -> Claim:
    claim = Claim("reductions", f"reduce.{name} <3 x i{bits}>", Method.INTEGERS if name == "add" else Method.BITS)
    vector = three_lanes(claim, bits)
    return claim.returns(claim.call(f"i{bits}", f"vector.reduce.{name}", [vector.type], vector))
