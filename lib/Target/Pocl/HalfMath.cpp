// pocl has no library for math on half, which therefore goes through float.

#include "Kernel/Intrinsics.h"
#include "Kernel/Replace.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

static bool isHalfMath(Instruction &I) {
  return I.getType()->getScalarType()->isHalfTy() && worksByLane(I) &&
         I.getOperand(0)->getType() == I.getType() &&
         ruleOf(I) != IntrinsicRule::Lowered;
}

static Value *withSign(LimbBuilder &B, Value *Magnitude, Value *Sign) {
  Value *Bits = B.bitAnd(bitsOfFloat(B, Magnitude), B.getInt16(0x7fff));
  Bits = B.bitOr(Bits, B.bitAnd(bitsOfFloat(B, Sign), B.getInt16(0x8000)));
  return B.CreateBitCast(Bits, B.getHalfTy());
}

/// X * Y + Z in float, for halves. An inexact sum is made odd, so that rounding
/// it again to half gives what one rounding would.
static Value *fusedRoundedToOdd(LimbBuilder &B, Value *X, Value *Y, Value *Z) {
  Value *Product = B.CreateFMul(X, Y), *Sum = B.CreateFAdd(Product, Z);
  Value *OfZ = B.CreateFSub(Sum, Product);
  Value *Lost = B.CreateFSub(Product, B.CreateFSub(Sum, OfZ));
  Lost = B.CreateFAdd(Lost, B.CreateFSub(Z, OfZ));

  Value *Bits = bitsOfFloat(B, Sum);
  Value *Truncated =
      B.add(Bits, B.signOf(B.bitXor(Bits, bitsOfFloat(B, Lost))));
  Value *Odd =
      B.CreateBitCast(B.bitOr(Truncated, B.getInt32(1)), Sum->getType());
  return B.select(B.CreateFCmpONE(Lost, ConstantFP::get(Sum->getType(), 0)),
                  Odd, Sum);
}

static Value *computeInFloat(LimbBuilder &B, Instruction &Call) {
  auto &I = cast<CallInst>(Call);
  SmallVector<Value *> Args(I.args());
  Intrinsic::ID Id = I.getIntrinsicID();
  if (Id == Intrinsic::fabs || Id == Intrinsic::copysign)
    return withSign(B, Args[0],
                    Id == Intrinsic::fabs ? ConstantFP::get(I.getType(), 0)
                                          : Args[1]);
  if (Id == Intrinsic::fmuladd) {
    // This need not be fused, and a driver that can fuse it still may.
    IRBuilderBase::FastMathFlagGuard Guard(B);
    FastMathFlags Flags = I.getFastMathFlags();
    Flags.setAllowContract();
    B.setFastMathFlags(Flags);
    return B.CreateFAdd(B.CreateFMul(Args[0], Args[1]), Args[2]);
  }
  for (Value *&Arg : Args)
    Arg = atLeastFloat(B, Arg);
  return B.CreateFPTrunc(Id == Intrinsic::fma
                             ? fusedRoundedToOdd(B, Args[0], Args[1], Args[2])
                             : B.CreateIntrinsic(B.getFloatTy(), Id, Args, &I),
                         I.getType());
}

void widenHalfMath(Job &J) { replaceScalars(J, isHalfMath, computeInFloat); }

} // namespace spirv_legalize
