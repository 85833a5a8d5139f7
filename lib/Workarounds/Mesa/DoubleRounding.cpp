// With AVX2, llvmpipe keeps the fraction of a large double, and rounds ties
// toward zero. Only its floor and ceil are right, so the others are made of
// floor. The other drivers keep their own function, and fold this form away.

#include "Floats/Steps.h"
#include "Target/Builtins.h"
#include "Target/Intrinsics.h"
#include "Workarounds/MendResults.h"
#include "Workarounds/Mesa/MesaAddresses.h"
#include "Workarounds/Workarounds.h"

using namespace llvm;

namespace spirv_legalize {

static StringRef functionOf(Instruction &I) {
  return isa<IntrinsicInst>(I) ? intrinsicNameOf(I) : plainName(I);
}

static Value *roundByFloor(LimbBuilder &B, Instruction &I) {
  StringRef Name = functionOf(I);
  Value *X = I.getOperand(0), *Half = ConstantFP::get(X->getType(), 0.5);
  auto Floor = [&](Value *V) {
    return B.CreateUnaryIntrinsic(Intrinsic::floor, V);
  };
  auto Signed = [&](Value *V) { return B.CreateCopySign(V, X); };
  Value *Magnitude = B.CreateUnaryIntrinsic(Intrinsic::fabs, X);
  if (is_contained({"nearbyint", "rint", "roundeven"}, Name)) {
    // From 2^52 on a double has no fraction, so adding that rounds to even. The
    // floor changes nothing, but keeps a driver with fast math from cancelling.
    Value *Large = ConstantFP::get(X->getType(), 0x1p52);
    Value *Shift = B.CreateSelect(B.CreateFCmpOLT(Magnitude, Large), Large,
                                  Constant::getNullValue(X->getType()));
    return Signed(B.CreateFSub(Floor(B.CreateFAdd(Magnitude, Shift)), Shift));
  }
  Value *Whole = Floor(Magnitude);
  if (Name == "trunc")
    return Signed(Whole);
  Value *Fraction = B.CreateFSub(Magnitude, Whole);
  if (Name == "modf") {
    B.CreateAlignedStore(Signed(Whole), I.getOperand(1), Align(8));
    // An infinity has no fraction.
    return Signed(B.CreateSelect(B.CreateFCmpOEQ(Magnitude, Whole),
                                 Constant::getNullValue(X->getType()),
                                 Fraction));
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
           is_contained({"nearbyint", "rint", "round", "roundeven", "trunc"},
                        functionOf(I));
  };
  replaceInstructions(
      J, [&](Instruction &I) { return IsDouble(I) && functionOf(I) == "modf"; },
      roundByFloor);
  mendResults(J, Rounds, [](LimbBuilder &B, Instruction &Call) {
    Value *ByFloor = roundByFloor(B, Call);
    return B.CreateSelect(createIsNotMesa(B), &Call, ByFloor);
  });
}

} // namespace spirv_legalize
