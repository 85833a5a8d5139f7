// Builtins that only compute.

#include "Host/Builtins.h"

using namespace llvm;

namespace spirv_run {

/// A scalar operand serves every lane.
static Leaves mapLanes(const BuiltinCall &Call, const Operation &Compute,
                       size_t Lanes, unsigned Bits) {
  Leaves Results;
  for (size_t Lane = 0; Lane < Lanes; ++Lane) {
    Leaves Args;
    for (const Leaves &Arg : Call.Args)
      Args.push_back(Arg[Lane % Arg.size()]);
    Results.push_back(Call.B.compute(Compute, Args, Bits));
  }
  return Results;
}

static Leaves mapLanes(const BuiltinCall &Call, const Operation &Compute) {
  return mapLanes(Call, Compute, Call.ResultBits.size(), Call.ResultBits[0]);
}

Operation deviceOperation(Grid &Items, StringRef Name, size_t Count,
                          Format Of) {
  // A device may fuse these, or not. What emulates a long float does not.
  if (Name == "mad" && APFloat::getSizeInBits(*Of) <= 64) {
    Items.HasInexact = true;
    return floatOperation(Items.nextError(1) < 0 ? Name : "fma", Count, Of);
  }
  Operation Exact = floatOperation(Name, Count, Of);
  unsigned Units = allowedError(Name, Of);
  Items.HasInexact |= Units != 0;
  int Error = Units ? Items.nextError(Units) : 0;
  if (!Exact || !Error)
    return Exact;
  return [=](Operands X) {
    APFloat Value(*Of, Exact(X));
    for (int Step = 0; Step < std::abs(Error) && Value.isFiniteNonZero();
         ++Step)
      Value.next(Error < 0);
    return Value.bitcastToAPInt();
  };
}

static Operation findOperation(const BuiltinCall &Call, StringRef Name,
                               size_t Count) {
  if (Call.format(0) && Name != "bitselect")
    return deviceOperation(Call.Items, Name, Count, Call.format(0));
  return integerOperation(Name, Call.Signed, Count);
}

/// A float reduction has its start value as a first operand.
static MaybeLeaves reduce(const BuiltinCall &Call, StringRef Name) {
  Operation Step = findOperation(Call, Name, 2);
  if (!Step)
    return std::nullopt;
  Value *Total = nullptr;
  for (const Leaves &Arg : Call.Args)
    for (Value *Lane : Arg)
      Total = Total ? Call.B.compute(Step, {Total, Lane}, widthOf(Lane)) : Lane;
  return Leaves{Total};
}

static Leaves withOverflow(const BuiltinCall &Call, StringRef Name) {
  size_t Lanes = Call.Args[0].size();
  Leaves Results =
      mapLanes(Call, findOperation(Call, Name, 2), Lanes, Call.ResultBits[0]);
  Results.append(mapLanes(
      Call, findOperation(Call, Name.str() + "_overflows", 2), Lanes, 1));
  return Results;
}

/// Spelling is what follows "convert_", such as "uchar4_sat_rte".
static Leaves convert(const BuiltinCall &Call, StringRef Spelling) {
  NumberType From = {widthOf(Call.Args[0][0]), Call.format(0), Call.Signed};
  NumberType To = {Call.ResultBits[0], formatOf(Call.Source.getType()),
                   !Spelling.starts_with("u")};
  if (!From.Float && !To.Float && !Spelling.contains("_sat"))
    return mapLanes(Call, [=](Operands X) {
      return From.Signed ? X[0].sextOrTrunc(To.Bits) : X[0];
    });
  return mapLanes(
      Call,
      conversion(From, To,
                 roundingIn(Spelling, To.Float ? RoundingMode::NearestTiesToEven
                                               : RoundingMode::TowardZero)));
}

static Value *testSigns(const BuiltinCall &Call, bool All) {
  CodeBuilder &B = Call.B;
  Value *Signs = Call.Args[0][0];
  for (Value *Lane : drop_begin(Call.Args[0]))
    Signs = All ? B.CreateAnd(Signs, Lane) : B.CreateOr(Signs, Lane);
  return B.resize(B.CreateIsNeg(Signs), Call.ResultBits[0]);
}

MaybeLeaves emitArithmetic(const BuiltinCall &Call) {
  if (Call.Args.empty() || Call.ResultBits.empty())
    return std::nullopt;
  StringRef Name = Call.Name;
  bool IsVector = Call.Source.getType()->isVectorTy();
  if (Name.consume_front("vector_reduce_"))
    return reduce(Call, Name);
  if (Call.Source.getIntrinsicID() && Name.consume_back("_with_overflow"))
    return withOverflow(Call, Name);
  if (Name.consume_front("convert_"))
    return convert(Call, Name);
  if (Name == "fptosi_sat" || Name == "fptoui_sat")
    return convert(Call, Name.drop_front(strlen("fpto")));
  if (is_contained({"lrint", "llrint", "lround", "llround"}, Name))
    return mapLanes(Call, conversion({widthOf(Call.Args[0][0]), Call.format(0)},
                                     {Call.ResultBits[0], nullptr, true},
                                     Name.ends_with("rint")
                                         ? RoundingMode::NearestTiesToEven
                                         : RoundingMode::NearestTiesToAway));
  if (Name == "any" || Name == "all")
    return Leaves{testSigns(Call, Name == "all")};
  if (Name == "select" && Call.Args.size() == 3)
    return mapLanes(Call, [=](Operands X) {
      return X[IsVector ? X[2].isNegative() : !X[2].isZero()];
    });

  Operation Compute = findOperation(Call, Name, Call.Args.size());
  if (!Compute)
    return std::nullopt;
  // Only predicates and three-way comparisons are narrower than their result.
  // In a vector, true is all ones.
  if (IsVector || Name == "cmp")
    return mapLanes(Call, [Compute, Bits = Call.ResultBits[0]](Operands X) {
      return Compute(X).sextOrTrunc(Bits);
    });
  return mapLanes(Call, Compute);
}

} // namespace spirv_run
