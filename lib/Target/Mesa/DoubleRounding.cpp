// With AVX2, llvmpipe keeps the fraction of a large double, and rounds ties
// toward zero. Only its floor and ceil are right, so the others are made of
// floor. The other drivers keep their own function, and fold this form away.

#include "Kernel/Builtins.h"
#include "Target/MendResults.h"
#include "Target/Mesa/MesaAddresses.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

static bool roundsToEven(Instruction &I) {
  return calls<Builtin::Rint>(I) ||
         is_contained(
             {Intrinsic::nearbyint, Intrinsic::rint, Intrinsic::roundeven},
             intrinsicOf(I));
}

static bool truncates(Instruction &I) {
  return calls<Builtin::Trunc>(I) || intrinsicOf(I) == Intrinsic::trunc;
}

static Value *roundByFloor(LimbBuilder &B, Instruction &I) {
  Value *X = I.getOperand(0), *Half = ConstantFP::get(X->getType(), 0.5),
        *Zero = harmlessZero(X->getType());
  auto Floor = [&](Value *V) {
    return B.CreateUnaryIntrinsic(Intrinsic::floor, V);
  };
  auto Signed = [&](Value *V) { return B.CreateCopySign(V, X); };
  Value *Magnitude = B.CreateUnaryIntrinsic(Intrinsic::fabs, X);
  if (roundsToEven(I)) {
    // From 2^52 on a double has no fraction, so adding that rounds to even. The
    // floor changes nothing, but keeps a driver with fast math from cancelling.
    Value *Large = ConstantFP::get(X->getType(), 0x1p52);
    Value *Shift =
        B.CreateSelect(B.CreateFCmpOLT(Magnitude, Large), Large, Zero);
    return Signed(B.CreateFSub(Floor(B.CreateFAdd(Magnitude, Shift)), Shift));
  }
  Value *Whole = Floor(Magnitude);
  if (truncates(I))
    return Signed(Whole);
  Value *Fraction = B.CreateFSub(Magnitude, Whole);
  if (calls<Builtin::Modf>(I)) {
    B.CreateAlignedStore(Signed(Whole), I.getOperand(1), Align(8));
    // An infinity has no fraction.
    return Signed(
        B.CreateSelect(B.CreateFCmpOEQ(Magnitude, Whole), Zero, Fraction));
  }
  Value *Up = B.CreateFCmpOGE(Fraction, Half);
  return Signed(B.CreateSelect(
      Up, B.CreateFAdd(Whole, ConstantFP::get(X->getType(), 1)), Whole));
}

void roundDoublesByFloor(Job &J) {
  auto IsDouble = [](Instruction &I) {
    return I.getType()->getScalarType()->isDoubleTy();
  };
  auto Rounds = [&](Instruction &I) {
    return IsDouble(I) &&
           (roundsToEven(I) || truncates(I) || calls<Builtin::Round>(I) ||
            intrinsicOf(I) == Intrinsic::round);
  };
  replaceInstructions(
      J, [&](Instruction &I) { return IsDouble(I) && calls<Builtin::Modf>(I); },
      roundByFloor);
  mendResults(J, Rounds, [](LimbBuilder &B, Instruction &Call) {
    Value *ByFloor = roundByFloor(B, Call);
    return B.CreateSelect(createIsNotMesa(B), &Call, ByFloor);
  });
}

} // namespace spirv_legalize
