// Math that an emitter lacks or gets wrong becomes a builtin, or plain
// arithmetic.

#include "Kernel/BuiltinCalls.h"
#include "Kernel/Intrinsics.h"
#include "Kernel/Replace.h"
#include "Legalize/Limbs/Float.h"
#include "Legalize/Steps.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/FPEnv.h"

using namespace llvm;

namespace spirv_legalize {

static Value *callOnFloat(LimbBuilder &B, Builtin Id, ArrayRef<Value *> Args) {
  SmallVector<Value *> Wide(
      map_range(Args, [&](Value *X) { return atLeastFloat(B, X); }));
  return B.CreateFPTrunc(callBuiltin(B, Id, Wide[0]->getType(), Wide),
                         Args[0]->getType());
}

/// On the bits, since a device may flush the subnormal numbers of arithmetic.
static Value *splitExponent(LimbBuilder &B, Value *X, Type *PairTy) {
  const fltSemantics &Format = X->getType()->getFltSemantics();
  unsigned Width = bitsOf(X),
           Fraction = APFloat::semanticsPrecision(Format) - 1;
  Value *Bits = bitsOfFloat(B, X),
        *Magnitude = B.bitAnd(Bits, B.getInt(APInt::getSignedMaxValue(Width)));
  Value *IsPlain =
      B.CreateICmpULT(B.sub(Magnitude, constantLike(Bits, 1)),
                      B.getInt(APFloat::getInf(Format).bitcastToAPInt() - 1));
  Value *Zeros =
      B.CreateBinaryIntrinsic(Intrinsic::ctlz, Magnitude, B.getFalse());
  Value *Shift = B.CreateBinaryIntrinsic(
      Intrinsic::usub_sat, Zeros, constantLike(Bits, Width - Fraction - 1));
  Value *Normal = B.shift(Instruction::Shl, Magnitude, Shift);
  Value *HalfExponent =
      constantLike(Bits, APFloat::semanticsMaxExponent(Format) - 1);
  Value *Exponent = B.sub(B.sub(B.lshr(Normal, Fraction), Shift), HalfExponent);
  Value *Scaled = B.bitOr(
      B.bitXor(Bits, Magnitude),
      B.bitAnd(Normal, B.getInt(APInt::getLowBitsSet(Width, Fraction))));
  Scaled = B.bitOr(Scaled, B.shl(HalfExponent, Fraction));
  return makePair(
      B, PairTy, B.CreateBitCast(B.select(IsPlain, Scaled, Bits), X->getType()),
      B.CreateSExtOrTrunc(B.select(IsPlain, Exponent, constantLike(Bits, 0)),
                          PairTy->getStructElementType(1)));
}

/// The fraction and the whole part, as `modf` gives them.
static std::pair<Value *, Value *> splitFraction(IRBuilderBase &B, Value *X) {
  Value *Whole = B.CreateUnaryIntrinsic(Intrinsic::trunc, X);
  Value *IsWhole = B.CreateFCmpOEQ(X, Whole);
  Value *Part = B.CreateSelect(IsWhole, ConstantFP::get(X->getType(), 0),
                               B.CreateFSub(X, Whole));
  return {B.CreateBinaryIntrinsic(Intrinsic::copysign, Part, X), Whole};
}

/// Rounds to nearest, and steps to the neighbour if that was the wrong way.
static Value *truncateRounding(LimbBuilder &B, Value *X, Type *Ty,
                               RoundingMode Mode) {
  Value *Nearest = B.CreateFPTrunc(X, Ty);
  if (Mode == RoundingMode::NearestTiesToEven || Mode == RoundingMode::Dynamic)
    return Nearest;
  auto Size = [&](Value *V) {
    return B.CreateUnaryIntrinsic(Intrinsic::fabs, V);
  };
  Value *Exact = Size(X), *Rounded = Size(B.CreateFPExt(Nearest, X->getType()));
  Value *Bits = bitsOfFloat(B, Nearest), *One = constantLike(Bits, 1);
  Value *Larger = B.add(Bits, One);
  Value *GoesOutward = Mode == RoundingMode::TowardZero ? B.getFalse()
                       : Mode == RoundingMode::TowardPositive
                           ? B.CreateIsNotNeg(Bits)
                           : B.CreateIsNeg(Bits);
  if (Mode == RoundingMode::NearestTiesToAway) {
    Value *Next =
        Size(B.CreateFPExt(B.CreateBitCast(Larger, Ty), X->getType()));
    Value *IsTie = B.CreateFCmpOEQ(B.CreateFSub(Next, Exact),
                                   B.CreateFSub(Exact, Rounded));
    return B.CreateBitCast(B.select(IsTie, Larger, Bits), Ty);
  }
  Value *Outward = B.select(B.CreateFCmpOLT(Rounded, Exact), Larger, Bits);
  Value *Inward =
      B.select(B.CreateFCmpOGT(Rounded, Exact), B.sub(Bits, One), Bits);
  return B.CreateBitCast(B.select(GoesOutward, Outward, Inward), Ty);
}

/// Not every LLVM has these intrinsics, so they go by their names.
static Builtin builtinFor(StringRef Intrinsic) {
  return StringSwitch<Builtin>(Intrinsic)
      .Case("acos", Builtin::Acos)
      .Case("asin", Builtin::Asin)
      .Case("atan", Builtin::Atan)
      .Case("atan2", Builtin::Atan2)
      .Case("cosh", Builtin::Cosh)
      .Case("exp10", Builtin::Exp10)
      .Case("sinh", Builtin::Sinh)
      .Case("tan", Builtin::Tan)
      .Case("tanh", Builtin::Tanh)
      .Default(Builtin::None);
}

static Value *lowerMathIntrinsic(LimbBuilder &B, Instruction &I) {
  Value *X = I.getOperand(0);
  StringRef Name = intrinsicNameOf(I);
  // OpenCL states no accuracy for OpFRem, and fmod is exact.
  if (I.getOpcode() == Instruction::FRem)
    return callOnFloat(B, Builtin::Fmod, {X, I.getOperand(1)});
  if (builtinFor(Name) != Builtin::None)
    return callOnFloat(B, builtinFor(Name),
                       SmallVector<Value *>(cast<CallInst>(I).args()));
  if (Name == "frexp")
    return splitExponent(B, X, I.getType());
  if (Name == "modf") {
    auto [Part, Whole] = splitFraction(B, atLeastFloat(B, X));
    Part = B.CreateFPTrunc(Part, X->getType());
    return makePair(B, I.getType(), Part, B.CreateFPTrunc(Whole, X->getType()));
  }
  if (Name == "convert.to.fp16")
    return bitsOfFloat(B, B.CreateFPTrunc(X, B.getHalfTy()));
  if (Name == "convert.from.fp16")
    return B.CreateFPExt(B.CreateBitCast(X, B.getHalfTy()), I.getType());
  if (Name == "fptrunc.round")
    return truncateRounding(
        B, X, I.getType(),
        *convertStrToRoundingMode(
            cast<MDString>(
                cast<MetadataAsValue>(I.getOperand(1))->getMetadata())
                ->getString()));
  // Only a signaling NaN is not canonical, and arithmetic quiets it.
  if (Name == "canonicalize") {
    Value *Quiet = B.CreateFAdd(X, X);
    return B.select(B.CreateFCmpUNO(X, X), Quiet, X);
  }
  Value *Sine =
      callOnFloat(B, Name == "sincos" ? Builtin::Sin : Builtin::SinPi, X);
  return makePair(
      B, I.getType(), Sine,
      callOnFloat(B, Name == "sincos" ? Builtin::Cos : Builtin::CosPi, X));
}

void lowerMathIntrinsics(Job &J) {
  replaceScalars(
      J,
      [](Instruction &I) {
        StringRef Name = intrinsicNameOf(I);
        return I.getOpcode() == Instruction::FRem ||
               builtinFor(Name) != Builtin::None ||
               is_contained({"canonicalize", "convert.from.fp16",
                             "convert.to.fp16", "fptrunc.round", "frexp",
                             "modf", "sincos", "sincospi"},
                            Name);
      },
      lowerMathIntrinsic);
}

} // namespace spirv_legalize
