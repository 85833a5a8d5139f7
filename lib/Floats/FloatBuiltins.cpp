// OpenCL's exact functions of a double that is emulated become LLVM's own.
// Other functions of such a type are refused.

#include "Floats/Steps.h"
#include "Lower/Replace.h"
#include "Target/Builtins.h"
#include "Target/Intrinsics.h"
#include "WorkGroup/Steps.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace spirv_legalize {

bool touchesEmulatedFloat(const Job &J, const Instruction &I) {
  auto IsEmulated = [&](const Value *V) {
    return J.Target.emulates(V->getType()->getScalarType());
  };
  return IsEmulated(&I) || any_of(I.operand_values(), IsEmulated);
}

StringRef plainName(const Instruction &I) {
  StringRef Name = calledBuiltin(I);
  Name.consume_front("__spirv_ocl_");
  return Name;
}

static Intrinsic::ID intrinsicFor(StringRef Name) {
  return StringSwitch<Intrinsic::ID>(Name)
      .Case("ceil", Intrinsic::ceil)
      .Case("copysign", Intrinsic::copysign)
      .Case("fabs", Intrinsic::fabs)
      .Case("floor", Intrinsic::floor)
      .Case("fma", Intrinsic::fma)
      .Case("fmax", Intrinsic::maxnum)
      .Case("fmin", Intrinsic::minnum)
      .Case("ldexp", Intrinsic::ldexp)
      .Case("mad", Intrinsic::fmuladd)
      .Case("max", Intrinsic::maxnum)
      .Case("min", Intrinsic::minnum)
      .Case("rint", Intrinsic::rint)
      .Case("round", Intrinsic::round)
      .Case("sqrt", Intrinsic::sqrt)
      .Case("trunc", Intrinsic::trunc)
      .Default(Intrinsic::not_intrinsic);
}

static FPClassTest classesFor(StringRef Name) {
  Name.consume_front("__spirv_");
  std::string Lowered = Name.lower();
  return StringSwitch<FPClassTest>(Lowered)
      .Case("isfinite", fcFinite)
      .Case("isinf", fcInf)
      .Case("isnan", fcNan)
      .Case("isnormal", fcNormal)
      .Default(fcNone);
}

Value *lowerFloatBuiltin(LimbBuilder &B, Instruction &I) {
  Type *Ty = I.getType();
  SmallVector<Value *> Args(cast<CallInst>(I).args());
  for (Value *&Arg : Args)
    if (Ty->isVectorTy() && !Arg->getType()->isVectorTy())
      Arg = B.CreateVectorSplat(laneCount(Ty), Arg);
  StringRef Name = plainName(I);
  if (Intrinsic::ID Id = intrinsicFor(Name))
    return B.CreateIntrinsic(Ty, Id, Args);
  if (Name == "fmod")
    return B.CreateFRem(Args[0], Args[1]);
  Value *Holds =
      Name == "signbit"
          ? B.CreateIsNeg(B.CreateBitCast(
                Args[0], Args[0]->getType()->getWithNewType(B.getInt64Ty())))
          : B.createIsFPClass(Args[0], classesFor(Name));
  // In a vector, true is all ones.
  return B.CreateIntCast(Holds, Ty, Ty->isVectorTy());
}

void lowerFloatBuiltins(Job &J) {
  replaceInstructions(
      J,
      [&](Instruction &I) {
        StringRef Name = plainName(I);
        return !Name.empty() &&
               J.Target.emulates(I.getOperand(0)->getType()->getScalarType()) &&
               (intrinsicFor(Name) || classesFor(Name) || Name == "fmod" ||
                Name == "signbit");
      },
      lowerFloatBuiltin);
}

Verdict refusalOfEmulation(const Job &J, CallInst &Call) {
  if (!touchesEmulatedFloat(J, Call) || isLoweredSubGroupCall(Call))
    return std::nullopt;
  StringRef Name = intrinsicNameOf(Call);
  Type *Ty = Call.getOperand(0)->getType()->getScalarType();
  bool IsRefused =
      Name.empty() ? !(Name = plainName(Call)).empty()
      : Name == "fptrunc.round"
          ? Call.getType()->getScalarType()->isX86_FP80Ty()
          : !Ty->isBFloatTy() &&
                is_contained({"acos",   "asin",     "atan",  "atan2", "cos",
                              "cosh",   "exp",      "exp10", "exp2",  "log",
                              "log10",  "log2",     "pow",   "powi",  "sin",
                              "sincos", "sincospi", "sinh",  "tan",   "tanh"},
                             Name);
  if (!IsRefused)
    return std::nullopt;
  return Refusal{("'" + Name + "' has no form for " +
                  (J.Target.emulates(Ty) ? "the emulated type " + describe(Ty)
                                         : "an emulated float"))
                     .str(),
                 "convert to a float that the device has, and call it on that"};
}

} // namespace spirv_legalize
