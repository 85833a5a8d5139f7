#include "Kernel/Conversions.h"
#include "Kernel/Builtins.h"
#include "llvm/IR/FPEnv.h"

using namespace llvm;

namespace spirv_legalize {

/// Cuts the magnitude down to what the float holds exactly, and steps to the
/// next float if the mode rounds away from zero.
static Value *convertInteger(LimbBuilder &B, Value *X, Type *Ty, bool Signed,
                             RoundingMode Mode) {
  const fltSemantics &Format = Ty->getScalarType()->getFltSemantics();
  Type *IntTy = X->getType();
  unsigned Width = IntTy->getScalarSizeInBits(),
           Precision = APFloat::semanticsPrecision(Format),
           Range = APFloat::semanticsMaxExponent(Format) + 1;
  Value *IsNegative = Signed
                          ? B.CreateIsNeg(X)
                          : ConstantInt::getFalse(IntTy->getWithNewBitWidth(1));
  Value *Magnitude = B.CreateSelect(IsNegative, B.CreateNeg(X), X),
        *Kept = Magnitude;
  if (Width > Range)
    Kept = B.CreateBinaryIntrinsic(
        Intrinsic::umin, Kept,
        ConstantInt::get(IntTy, APInt::getLowBitsSet(Width, Range)));
  Value *Lost = B.CreateBinaryIntrinsic(
      Intrinsic::usub_sat, ConstantInt::get(IntTy, Width - Precision),
      B.CreateBinaryIntrinsic(Intrinsic::ctlz, Kept, B.getFalse()));
  Kept = B.CreateShl(B.CreateLShr(Kept, Lost), Lost);
  Type *BitsTy = IntTy->getWithNewBitWidth(Ty->getScalarSizeInBits());
  Value *Bits = B.CreateBitCast(B.CreateUIToFP(Kept, Ty), BitsTy);
  if (Mode != RoundingMode::TowardZero) {
    Value *GoesOutward = Mode == RoundingMode::TowardNegative
                             ? IsNegative
                             : B.CreateNot(IsNegative);
    Value *Steps = B.CreateAnd(GoesOutward, B.CreateICmpNE(Kept, Magnitude));
    Bits = B.CreateAdd(Bits, B.CreateZExt(Steps, BitsTy));
  }
  Value *Rounded = B.CreateBitCast(Bits, Ty);
  return B.CreateSelect(IsNegative, B.CreateFNeg(Rounded), Rounded);
}

Value *convertToFloat(LimbBuilder &B, Value *X, Type *Ty, bool Signed,
                      RoundingMode Mode) {
  unsigned From = X->getType()->getScalarSizeInBits();
  bool IsNearest = Mode == RoundingMode::NearestTiesToEven;
  if (X->getType()->isIntOrIntVectorTy()) {
    if (IsNearest || int(From) <= Ty->getFPMantissaWidth())
      return Signed ? B.CreateSIToFP(X, Ty) : B.CreateUIToFP(X, Ty);
    return convertInteger(B, X, Ty, Signed, Mode);
  }
  if (IsNearest || From <= Ty->getScalarSizeInBits())
    return B.CreateFPCast(X, Ty);
  LLVMContext &Context = B.getContext();
  return B.CreateIntrinsic(
      Ty, Intrinsic::fptrunc_round,
      {X,
       MetadataAsValue::get(
           Context, MDString::get(Context, *convertRoundingModeToStr(Mode)))});
}

static Value *resize(LimbBuilder &B, Instruction &I, bool FromSigned,
                     bool ToSigned) {
  Value *X = I.getOperand(0);
  unsigned From = bitsOf(X), To = bitsOf(&I);
  auto Bound = [&](Intrinsic::ID Id, const APInt &Limit) {
    X = B.CreateBinaryIntrinsic(Id, X, ConstantInt::get(X->getType(), Limit));
  };
  if (describeCall(I).Saturates) {
    if (FromSigned && (!ToSigned || To < From))
      Bound(Intrinsic::smax, ToSigned ? APInt::getSignedMinValue(To).sext(From)
                                      : APInt(From, 0));
    if (To - ToSigned < From - FromSigned)
      Bound(FromSigned ? Intrinsic::smin : Intrinsic::umin,
            APInt::getLowBitsSet(From, To - ToSigned));
  }
  return B.CreateIntCast(X, I.getType(), FromSigned);
}

Value *expandConversion(LimbBuilder &B, Instruction &I) {
  BuiltinInfo Info = describeCall(I);
  assert(Info.Id == Builtin::Convert && "not a conversion");
  Value *X = I.getOperand(0);
  Type *Ty = I.getType();
  if (Ty->isFPOrFPVectorTy())
    return convertToFloat(
        B, X, Ty, Info.IsSigned,
        Info.Rounding.value_or(RoundingMode::NearestTiesToEven));
  if (X->getType()->isIntOrIntVectorTy())
    return resize(B, I, Info.IsSigned, Info.IsOtherSigned);
  RoundingMode Mode = Info.Rounding.value_or(RoundingMode::TowardZero);
  if (Mode != RoundingMode::TowardZero)
    X = B.CreateUnaryIntrinsic(
        Mode == RoundingMode::TowardPositive   ? Intrinsic::ceil
        : Mode == RoundingMode::TowardNegative ? Intrinsic::floor
                                               : Intrinsic::rint,
        X);
  if (Info.Saturates)
    return B.CreateIntrinsic(
        Ty, Info.IsOtherSigned ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat,
        {X});
  return Info.IsOtherSigned ? B.CreateFPToSI(X, Ty) : B.CreateFPToUI(X, Ty);
}

} // namespace spirv_legalize
