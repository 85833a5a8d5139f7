// Expands conversions between illegal integers and floats or pointers.

#include "Kernel/Replace.h"
#include "Kernel/Shape.h"
#include "Legalize/Limbs/Float.h"
#include "Legalize/Steps.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace spirv_legalize {

static Value *lowerToFloat(const Legality &Types, LimbBuilder &B, CastInst &I) {
  Value *Number = I.getOperand(0);
  bool Signed = isa<SIToFPInst>(I);
  unsigned Bits =
      computeKnownBits(Number, Types.ModuleLayout).countMaxActiveBits();
  if (Bits < bitsOf(Number))
    Signed = false;
  else if (Signed)
    Bits = ComputeMaxSignificantBits(Number, Types.ModuleLayout);
  Bits = std::max(Bits, 8U);
  if (Bits > Types.LimbBits)
    return integerToFloat(B, B.CreateTrunc(Number, B.getIntNTy(Bits)),
                          I.getType(), Signed, Types.LimbBits);
  Type *LimbTy = Shape(B.getIntNTy(Bits), Types.LimbBits).LimbTy;
  return B.CreateCast(Signed ? Instruction::SIToFP : Instruction::UIToFP,
                      B.CreateIntCast(Number, LimbTy, Signed), I.getType());
}

static Value *lowerFromFloat(const Legality &Types, LimbBuilder &B,
                             CastInst &I) {
  Shape Form(I.getType(), Types.LimbBits);
  if (Form.Count > 1)
    return floatToInteger(B, I.getOperand(0), I.getType(), isa<FPToSIInst>(I));
  return B.CreateTrunc(
      B.CreateCast(I.getOpcode(), I.getOperand(0), Form.LimbTy), I.getType());
}

static Value *addressOf(const Legality &Types, LimbBuilder &B, Value *Pointer) {
  return B.Insert(new PtrToIntInst(Pointer, Types.indexType()));
}

/// Clearing bits of an address moves the pointer back by what they held.
static Value *maskPointer(const Legality &Types, LimbBuilder &B,
                          Instruction &I) {
  Value *Mask = B.CreateSExtOrTrunc(I.getOperand(1), Types.indexType());
  Value *Address = addressOf(Types, B, I.getOperand(0));
  return B.CreateGEP(B.getInt8Ty(), I.getOperand(0),
                     B.sub(B.bitAnd(Address, Mask), Address));
}

static bool isLackingConversion(const Legality &Types, Instruction &I) {
  if (isa<PtrToIntInst, IntToPtrInst>(I)) {
    Type *Number =
        isa<PtrToIntInst>(I) ? I.getType() : I.getOperand(0)->getType();
    return Number != Types.indexType() &&
           (!Types.isLegal(Number) || Number->isIntegerTy(1));
  }
  if (isa<SIToFPInst, UIToFPInst, FPToSIInst, FPToUIInst>(I))
    return Types.hasIllegalType(I);
  return intrinsicOf(I) == Intrinsic::ptrmask;
}

void lowerConversions(Job &J) {
  const Legality &Types = J.Types;
  replaceScalars(
      J, [&](Instruction &I) { return isLackingConversion(Types, I); },
      [&](LimbBuilder &B, Instruction &I) -> Value * {
        Value *Source = I.getOperand(0);
        if (isa<PtrToIntInst>(I))
          return B.CreateZExtOrTrunc(addressOf(Types, B, Source), I.getType());
        if (isa<IntToPtrInst>(I))
          return B.CreateIntToPtr(
              B.CreateZExtOrTrunc(Source, Types.indexType()), I.getType());
        if (isa<CallInst>(I))
          return maskPointer(Types, B, I);
        return I.getType()->isIntegerTy()
                   ? lowerFromFloat(Types, B, cast<CastInst>(I))
                   : lowerToFloat(Types, B, cast<CastInst>(I));
      });
}

} // namespace spirv_legalize
