// OpenCL's conversions, in both spellings, as casts. The back end gets their
// signs and suffixes wrong.

#include "Floats/Steps.h"
#include "Lower/Replace.h"
#include "Prepare/Rounding.h"
#include "Prepare/Steps.h"
#include "Target/Builtins.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace spirv_legalize {

static bool convertsIntegers(Instruction &I) {
  return calledBuiltin(I).starts_with("convert_") &&
         I.getType()->isIntOrIntVectorTy() &&
         cast<CallInst>(I).arg_size() == 1 &&
         I.getOperand(0)->getType()->isIntOrIntVectorTy() &&
         I.getOperand(0)->getType()->getWithNewBitWidth(bitsOf(&I)) ==
             I.getType() &&
         bitsOf(I.getOperand(0)) <= 64;
}

static Value *resize(LimbBuilder &B, Instruction &I, bool FromSigned,
                     bool ToSigned) {
  Value *X = I.getOperand(0);
  unsigned From = bitsOf(X), To = bitsOf(&I);
  auto Bound = [&](Intrinsic::ID Id, const APInt &Limit) {
    X = B.CreateBinaryIntrinsic(Id, X, ConstantInt::get(X->getType(), Limit));
  };
  if (calledBuiltin(I).contains("_sat")) {
    if (FromSigned && (!ToSigned || To < From))
      Bound(Intrinsic::smax, ToSigned ? APInt::getSignedMinValue(To).sext(From)
                                      : APInt(From, 0));
    if (To - ToSigned < From - FromSigned)
      Bound(FromSigned ? Intrinsic::smin : Intrinsic::umin,
            APInt::getLowBitsSet(From, To - ToSigned));
  }
  return B.CreateIntCast(X, I.getType(), FromSigned);
}

static Value *convertIntegers(LimbBuilder &B, Instruction &I) {
  return resize(
      B, I, firstParameterOf(*cast<CallInst>(I).getCalledFunction()).IsSigned,
      !calledBuiltin(I).starts_with("convert_u"));
}

/// The back end knows no conversion to half or double, nor one to the same
/// type.
static bool convertsToFloat(const Job &J, Instruction &I) {
  if (!calledBuiltin(I).starts_with("convert_") ||
      !I.getType()->isFPOrFPVectorTy() || cast<CallInst>(I).arg_size() != 1)
    return false;
  Type *From = I.getOperand(0)->getType();
  return From == I.getType() || touchesEmulatedFloat(J, I) ||
         (!I.getType()->getScalarType()->isFloatTy() &&
          !From->isPtrOrPtrVectorTy() && J.Types.isNative(From) &&
          From->getWithNewType(I.getType()->getScalarType()) == I.getType());
}

static RoundingMode modeIn(StringRef Name, RoundingMode Default) {
  return StringSwitch<RoundingMode>(Name)
      .EndsWith("_rte", RoundingMode::NearestTiesToEven)
      .EndsWith("_rtz", RoundingMode::TowardZero)
      .EndsWith("_rtp", RoundingMode::TowardPositive)
      .EndsWith("_rtn", RoundingMode::TowardNegative)
      .Default(Default);
}

static Value *convertByName(LimbBuilder &B, Instruction &I) {
  return convertToFloat(
      B, I.getOperand(0), I.getType(),
      firstParameterOf(*cast<CallInst>(I).getCalledFunction()).IsSigned,
      modeIn(calledBuiltin(I), RoundingMode::NearestTiesToEven));
}

/// The back end ignores the suffixes of SPIR-V's spelling.
static bool hasSpirvSuffix(const Job &J, Instruction &I) {
  StringRef Name = calledBuiltin(I);
  // No builtin takes an emulated float, in either spelling.
  if (Name.starts_with("convert_") || Name.starts_with("__spirv_Convert") ||
      Name.starts_with("__spirv_FConvert"))
    if (touchesEmulatedFloat(J, I))
      return true;
  return Name.consume_front("__spirv_") &&
         is_contained({"ConvertFToS", "ConvertFToU", "ConvertSToF",
                       "ConvertUToF", "FConvert", "SConvert", "UConvert"},
                      Name.split('_').first) &&
         (Name.contains("_sat") || Name.contains("_rt")) &&
         !I.getType()->isTargetExtTy() && cast<CallInst>(I).arg_size() == 1;
}

static Value *convertBySuffix(LimbBuilder &B, Instruction &I) {
  StringRef Name = calledBuiltin(I);
  Value *X = I.getOperand(0);
  Type *Ty = I.getType();
  bool Signed =
      Name.contains("FToS") || Name.contains("SToF") ||
      Name.contains("SConvert") ||
      (Name.starts_with("convert_") && !Name.starts_with("convert_u"));
  if (Ty->isFPOrFPVectorTy())
    return convertToFloat(B, X, Ty, Signed,
                          modeIn(Name, RoundingMode::NearestTiesToEven));
  if (X->getType()->isIntOrIntVectorTy())
    return resize(B, I, Signed, Signed);
  RoundingMode Mode = modeIn(Name, RoundingMode::TowardZero);
  if (Mode != RoundingMode::TowardZero)
    X = B.CreateUnaryIntrinsic(
        Mode == RoundingMode::TowardPositive   ? Intrinsic::ceil
        : Mode == RoundingMode::TowardNegative ? Intrinsic::floor
                                               : Intrinsic::rint,
        X);
  if (Name.contains("_sat"))
    return B.CreateIntrinsic(
        Ty, Signed ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat, {X});
  return Signed ? B.CreateFPToSI(X, Ty) : B.CreateFPToUI(X, Ty);
}

void lowerConversionBuiltins(Job &J) {
  replaceInstructions(J, convertsIntegers, convertIntegers);
  replaceInstructions(
      J, [&](Instruction &I) { return convertsToFloat(J, I); }, convertByName);
  replaceInstructions(
      J, [&](Instruction &I) { return hasSpirvSuffix(J, I); }, convertBySuffix);
}

} // namespace spirv_legalize
