// Where a float is emulated, OpenCL's exact functions of it become LLVM's own
// operations, which the emulation takes. Any other function of it is refused.

#include "Import/Steps.h"
#include "Kernel/Builtins.h"
#include "Kernel/Replace.h"
#include <map>

using namespace llvm;

namespace spirv_legalize {

static Intrinsic::ID intrinsicFor(Builtin Id) {
  static const std::map<Builtin, Intrinsic::ID> Intrinsics{
      {Builtin::Ceil, Intrinsic::ceil},
      {Builtin::CopySign, Intrinsic::copysign},
      {Builtin::Fabs, Intrinsic::fabs},
      {Builtin::Floor, Intrinsic::floor},
      {Builtin::Fma, Intrinsic::fma},
      {Builtin::Fmax, Intrinsic::maxnum},
      {Builtin::Fmin, Intrinsic::minnum},
      {Builtin::Ldexp, Intrinsic::ldexp},
      {Builtin::Mad, Intrinsic::fmuladd},
      {Builtin::Max, Intrinsic::maxnum},
      {Builtin::Min, Intrinsic::minnum},
      {Builtin::Rint, Intrinsic::rint},
      {Builtin::Round, Intrinsic::round},
      {Builtin::Sqrt, Intrinsic::sqrt},
      {Builtin::Trunc, Intrinsic::trunc}};
  auto Found = Intrinsics.find(Id);
  return Found == Intrinsics.end() ? Intrinsic::not_intrinsic : Found->second;
}

static FPClassTest classesFor(Builtin Id) {
  return Id == Builtin::IsFinite   ? fcFinite
         : Id == Builtin::IsInf    ? fcInf
         : Id == Builtin::IsNan    ? fcNan
         : Id == Builtin::IsNormal ? fcNormal
                                   : fcNone;
}

static Value *lowerFloatBuiltin(LimbBuilder &B, Instruction &I) {
  Type *Ty = I.getType();
  SmallVector<Value *> Args(cast<CallInst>(I).args());
  for (Value *&Arg : Args)
    if (Ty->isVectorTy() && !Arg->getType()->isVectorTy())
      Arg = B.CreateVectorSplat(laneCount(Ty), Arg);
  if (Intrinsic::ID Id = intrinsicFor(builtinOf(I)))
    return B.CreateIntrinsic(Ty, Id, Args);
  if (calls<Builtin::Fmod>(I))
    return B.CreateFRem(Args[0], Args[1]);
  Type *BitsTy =
      Args[0]->getType()->getWithNewType(B.getIntNTy(bitsOf(Args[0])));
  Value *Holds = calls<Builtin::SignBit>(I)
                     ? B.CreateIsNeg(B.CreateBitCast(Args[0], BitsTy))
                     : B.createIsFPClass(Args[0], classesFor(builtinOf(I)));
  // In a vector, true is all ones.
  return B.CreateIntCast(Holds, Ty, Ty->isVectorTy());
}

void lowerFloatBuiltins(Job &J) {
  replaceInstructions(
      J,
      [&](Instruction &I) {
        Builtin Id = builtinOf(I);
        if (Id == Builtin::Fma && J.Target.suffers(Fault::DoubleLibrary) &&
            I.getType()->getScalarType()->isDoubleTy())
          return true;
        return Id != Builtin::None && J.Types.hasEmulatedFloat(I) &&
               (intrinsicFor(Id) || classesFor(Id) || Id == Builtin::Fmod ||
                Id == Builtin::SignBit);
      },
      lowerFloatBuiltin);
}

} // namespace spirv_legalize
