#include "Prepare/Rounding.h"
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

} // namespace spirv_legalize
