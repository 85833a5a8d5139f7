// Builtins that are made of several operations: geometry, shuffles of lanes,
// second results, halves in memory and copies by a group.

#include "Host/Builtins.h"

using namespace llvm;

namespace spirv_run {

namespace {

class CompositeEmitter {
public:
  explicit CompositeEmitter(const BuiltinCall &Call)
      : Call(Call), B(Call.B), Args(Call.Args), Of(Call.format(0)) {}

  MaybeLeaves geometry();
  MaybeLeaves twoResults();
  Leaves shuffle();
  Leaves accessHalves(bool Stores);
  Leaves copyForGroup();

private:
  Value *apply(StringRef Name, ArrayRef<Value *> X, unsigned Bits = 0) {
    return B.compute(deviceOperation(Call.Items, Name, X.size(), Of), X,
                     Bits ? Bits : widthOf(X[0]));
  }
  Value *number(double Real) { return B.getInt(floatBits(Real, Of)); }
  Value *dot(const Leaves &X, const Leaves &Y);
  std::pair<Value *, Value *> bothOf(size_t Lane);

  const BuiltinCall &Call;
  CodeBuilder &B;
  ArrayRef<Leaves> Args;
  Format Of;
};

} // namespace

Value *CompositeEmitter::dot(const Leaves &X, const Leaves &Y) {
  Value *Sum = apply("mul", {X[0], Y[0]});
  for (size_t Lane = 1; Lane < X.size(); ++Lane)
    Sum = apply("mad", {X[Lane], Y[Lane], Sum});
  return Sum;
}

MaybeLeaves CompositeEmitter::geometry() {
  Leaves X = Args[0];
  if (Call.Name == "dot")
    return Leaves{dot(X, Args[1])};
  if (Call.Name == "cross") {
    for (size_t Lane = 0; Lane < X.size(); ++Lane) {
      size_t Next = (Lane + 1) % 3, Last = (Lane + 2) % 3;
      Value *Second = B.CreateXor(apply("mul", {Args[0][Last], Args[1][Next]}),
                                  number(-0.0));
      X[Lane] = Lane < 3 ? apply("mad", {Args[0][Next], Args[1][Last], Second})
                         : number(0);
    }
    return X;
  }
  Value *Length = number(0);
  for (size_t Lane = 0; Lane < X.size(); ++Lane)
    Length =
        apply("hypot", {Length, Call.Name == "distance"
                                    ? apply("sub", {X[Lane], Args[1][Lane]})
                                    : X[Lane]});
  if (Call.Name != "normalize")
    return Leaves{Length};
  for (Value *&Lane : X)
    Lane = B.CreateSelect(B.CreateIsNull(Length), Lane,
                          apply("divide", {Lane, Length}));
  return X;
}

std::pair<Value *, Value *> CompositeEmitter::bothOf(size_t Lane) {
  Value *X = Args[0][Lane];
  StringRef Name = Call.Name;
  if (Name == "frexp")
    return {apply("frexp", X), apply("exponent", X, 32)};
  if (Name.starts_with("sincos"))
    return {apply(Name == "sincos" ? "sin" : "sinpi", X),
            apply(Name == "sincos" ? "cos" : "cospi", X)};
  if (Name == "lgamma_r")
    return {apply("lgamma", X),
            B.CreateSelect(B.CreateIsNeg(apply("tgamma", X)), B.getInt32(-1),
                           B.getInt32(1))};
  if (Name == "remquo") {
    Value *Y = Args[1][Lane],
          *Low = apply("fmod", {X, apply("mul", {Y, number(128)})}),
          *Rest = apply("remainder", {X, Y});
    Value *Quotient =
        B.compute(conversion({widthOf(X), Of}, {32, nullptr, true},
                             RoundingMode::NearestTiesToEven),
                  apply("div", {apply("sub", {Low, Rest}), Y}), 32);
    return {Rest, B.CreateSRem(Quotient, B.getInt32(128))};
  }
  Value *Whole = apply(Name == "modf" ? "trunc" : "floor", X),
        *Part = apply("sub", {X, Whole});
  if (Name == "fract")
    Part = apply("minimum", {Part, apply("nextafter", {number(1), number(0)})});
  Value *IsSigned = Name == "modf"
                        ? B.getTrue()
                        : B.CreateICmpEQ(apply("fabs", X), number(0));
  Value *IsInfinite = apply("isinf", X, 1);
  Part = B.CreateSelect(IsInfinite, number(0), Part);
  return {B.CreateSelect(B.CreateOr(IsSigned, IsInfinite),
                         apply("copysign", {Part, X}), Part),
          Whole};
}

/// An intrinsic returns both, and a function stores what it does not return.
MaybeLeaves CompositeEmitter::twoResults() {
  Leaves First, Second;
  for (size_t Lane = 0; Lane < Args[0].size(); ++Lane)
    std::tie(First.emplace_back(), Second.emplace_back()) = bothOf(Lane);
  if (Args.size() == 1) {
    for (Value *Lane : Second)
      First.push_back(B.resize(Lane, Call.ResultBits.back(), true));
    return First;
  }
  auto Store = [&](const Leaves &Address, const Leaves &Lanes) {
    B.store(Address[0], Field{0, widthOf(Lanes[0]), unsigned(Lanes.size())},
            Lanes);
  };
  Store(Args.back(), Second);
  if (Call.ResultBits.empty())
    Store(Args[1], std::exchange(First, {}));
  return First;
}

Leaves CompositeEmitter::shuffle() {
  Leaves Lanes, Results;
  for (const Leaves &Arg : drop_end(Args))
    Lanes.append(Arg);
  for (Value *Index : Args.back()) {
    Index = B.CreateAnd(Index, Lanes.size() - 1);
    Value *Chosen = Lanes[0];
    for (auto [At, Lane] : enumerate(Lanes))
      Chosen = B.CreateSelect(
          B.CreateICmpEQ(Index, B.number(At, widthOf(Index))), Lane, Chosen);
    Results.push_back(Chosen);
  }
  return Results;
}

Leaves CompositeEmitter::accessHalves(bool Stores) {
  unsigned Count = Stores ? Args[0].size() : Call.ResultBits.size();
  uint64_t Stride =
      2 * (Call.Name.contains("a_half") ? PowerOf2Ceil(Count) : Count);
  Value *Address = B.CreateAdd(
      B.resize(Args[Stores + 1][0], 64),
      B.CreateMul(B.resize(Args[Stores][0], 64), B.getInt64(Stride)));
  NumberType Half{16, &APFloat::IEEEhalf()},
      Own{Stores ? widthOf(Args[0][0]) : Call.ResultBits[0],
          Stores ? Of : formatOf(Call.Source.getType())};
  RoundingMode Mode = roundingIn(Call.Name, RoundingMode::NearestTiesToEven);
  Leaves Lanes = Stores ? Args[0] : B.load(Address, Field{0, 16, Count});
  for (Value *&Lane : Lanes)
    Lane = Stores ? B.compute(conversion(Own, Half, Mode), Lane, 16)
                  : B.compute(conversion(Half, Own, Mode), Lane, Own.Bits);
  if (Stores)
    B.store(Address, Field{0, 16, Count}, std::exchange(Lanes, {}));
  return Lanes;
}

/// Each item copies all.
Leaves CompositeEmitter::copyForGroup() {
  uint64_t Size = pointeeSize(*Call.Source.getCalledFunction());
  bool ToLocal =
      Call.Source.getArgOperand(0)->getType()->getPointerAddressSpace() ==
      LocalAddressSpace;
  B.perform(
      [Size, ToLocal, &Items = Call.Items, Place = B.Place](Operands X) {
        auto Element = [&](const APInt &Base, uint64_t At, bool IsStrided) {
          uint64_t Address = Base.getZExtValue() +
                             At * Size * (IsStrided ? X[3].getZExtValue() : 1);
          Items.checkAccess(Address, Size, Place);
          return reinterpret_cast<void *>(Address);
        };
        for (uint64_t At = 0; X[2].ugt(At); ++At)
          std::memcpy(Element(X[0], At, !ToLocal), Element(X[1], At, ToLocal),
                      Size);
      },
      {Args[0][0], Args[1][0], Args[2][0],
       Call.Name.contains("strided") ? Args[3][0] : B.getInt64(1)});
  return B.zeros(Call.ResultBits);
}

MaybeLeaves emitComposite(const BuiltinCall &Call) {
  if (Call.Args.empty())
    return std::nullopt;
  CompositeEmitter Emitter(Call);
  StringRef Name = Call.Name;
  if (Call.format(0) &&
      is_contained({"cross", "distance", "dot", "length", "normalize"}, Name))
    return Emitter.geometry();
  if (Call.format(0) && is_contained({"fract", "frexp", "lgamma_r", "modf",
                                      "remquo", "sincos", "sincospi"},
                                     Name))
    return Emitter.twoResults();
  if ((Name == "shuffle" || Name == "shuffle2") && Call.Args.size() > 1)
    return Emitter.shuffle();
  if (Name.contains("_half") && !Name.ends_with("_r") &&
      (Name.starts_with("vload") || Name.starts_with("vstore")))
    return Emitter.accessHalves(Name.starts_with("vstore"));
  if (Name.starts_with("async_work_group_") && Call.Args.size() >= 4)
    return Emitter.copyForGroup();
  return std::nullopt;
}

} // namespace spirv_run
