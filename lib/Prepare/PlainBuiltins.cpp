// Builtins that LLVM's own instructions say as well. The back end gets the
// signs of these conversions wrong, and the pointee types of these accesses.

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
  return From == I.getType() ||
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
static bool hasSpirvSuffix(Instruction &I) {
  StringRef Name = calledBuiltin(I);
  return Name.consume_front("__spirv_") &&
         is_contained({"ConvertFToS", "ConvertFToU", "ConvertSToF",
                       "ConvertUToF", "FConvert", "SConvert", "UConvert"},
                      Name.split('_').first) &&
         (Name.contains("_sat") || Name.contains("_rt")) &&
         cast<CallInst>(I).arg_size() == 1;
}

static Value *convertBySuffix(LimbBuilder &B, Instruction &I) {
  StringRef Name = calledBuiltin(I);
  Value *X = I.getOperand(0);
  Type *Ty = I.getType();
  bool Signed = Name.contains("FToS") || Name.contains("SToF") ||
                Name.contains("SConvert");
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

static bool scalesLanesAlike(Instruction &I) {
  return calledBuiltin(I) == "ldexp" && I.getType()->isVectorTy() &&
         I.getOperand(1)->getType()->isIntegerTy();
}

static Value *scaleEachLane(LimbBuilder &B, Instruction &I) {
  return callBuiltin(
      B, "ldexp", I.getType(),
      {I.getOperand(0),
       B.CreateVectorSplat(laneCount(I.getType()), I.getOperand(1))},
      "s");
}

/// In the order of SPIR-V's rounding modes.
static constexpr StringLiteral ModeSuffixes[] = {"_rte", "_rtz", "_rtp",
                                                 "_rtn"};

/// The back end takes the id of this mode for its value.
static bool storesHalvesByMode(Instruction &I) {
  StringRef Name = calledBuiltin(I);
  if (!Name.starts_with("__spirv_ocl_vstore") || !Name.ends_with("_r") ||
      cast<CallInst>(I).arg_size() != 4)
    return false;
  auto *Mode = dyn_cast<ConstantInt>(I.getOperand(3));
  return Mode && Mode->getValue().ult(std::size(ModeSuffixes));
}

static Value *storeHalvesByName(LimbBuilder &B, Instruction &I) {
  auto &Call = cast<CallInst>(I);
  SmallVector<Value *> Args(drop_end(Call.args()));
  SmallVector<Type *> Params(Call.getFunctionType()->params().drop_back());
  std::string Name =
      calledBuiltin(I).contains("vstorea") ? "vstorea_half" : "vstore_half";
  if (Params[0]->isVectorTy())
    Name += std::to_string(laneCount(Params[0]));
  Name += ModeSuffixes[cast<ConstantInt>(I.getOperand(3))->getZExtValue()];
  FunctionCallee Callee = I.getModule()->getOrInsertFunction(
      mangle(Name, Params, "u", B.getHalfTy()),
      FunctionType::get(B.getVoidTy(), Params, false));
  cast<Function>(Callee.getCallee())->setCallingConv(CallingConv::SPIR_FUNC);
  B.CreateCall(Callee, Args)->setCallingConv(CallingConv::SPIR_FUNC);
  return nullptr;
}

static bool accessesVector(Instruction &I) {
  StringRef Name = calledBuiltin(I);
  return is_contained(
      {"vload", "vstore", "__spirv_ocl_vloadn", "__spirv_ocl_vstoren"},
      Name.split("_R").first.rtrim("123468"));
}

static Value *accessVector(LimbBuilder &B, Instruction &I) {
  bool Stores = I.getType()->isVoidTy();
  Type *Ty = Stores ? I.getOperand(0)->getType() : I.getType(),
       *LaneTy = Ty->getScalarType();
  unsigned Lanes = Ty->isVectorTy() ? laneCount(Ty) : 1;
  Value *Address = B.CreateGEP(ArrayType::get(LaneTy, Lanes),
                               I.getOperand(Stores + 1), I.getOperand(Stores));
  Align Alignment(LaneTy->getPrimitiveSizeInBits() / 8);
  if (Lanes != 3)
    return Stores ? B.CreateAlignedStore(I.getOperand(0), Address, Alignment)
                  : cast<Value>(B.CreateAlignedLoad(Ty, Address, Alignment));
  // A driver may touch four lanes for a vector of three.
  Value *Vector = PoisonValue::get(Ty);
  for (unsigned At = 0; At < Lanes; ++At) {
    Value *Lane = B.CreateConstGEP1_32(LaneTy, Address, At);
    if (Stores)
      B.CreateAlignedStore(
          B.CreateExtractElement(I.getOperand(0), B.getInt32(At)), Lane,
          Alignment);
    else
      Vector = B.CreateInsertElement(
          Vector, B.CreateAlignedLoad(LaneTy, Lane, Alignment), B.getInt32(At));
  }
  return Vector;
}

void lowerPlainBuiltins(Job &J) {
  replaceInstructions(J, convertsIntegers, convertIntegers);
  replaceInstructions(
      J, [&](Instruction &I) { return convertsToFloat(J, I); }, convertByName);
  replaceInstructions(J, hasSpirvSuffix, convertBySuffix);
  replaceInstructions(J, scalesLanesAlike, scaleEachLane);
  replaceInstructions(J, storesHalvesByMode, storeHalvesByName);
  replaceInstructions(J, accessesVector, accessVector);
  replaceInstructions(
      J, [](Instruction &I) { return calledBuiltin(I) == "prefetch"; },
      [](LimbBuilder &, Instruction &) { return nullptr; });
}

} // namespace spirv_legalize
