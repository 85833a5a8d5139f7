// Removes the intrinsics that only an optimizer reads, and folds those that
// LangRef allows to be constants, such as `llvm.readcyclecounter`.

#include "Import/Steps.h"
#include "Kernel/Intrinsics.h"
#include "Kernel/Replace.h"

using namespace llvm;

namespace spirv_legalize {

/// Under these extensions, an annotation becomes a decoration.
static bool keepsAnnotations(const Profile &Target) {
  return any_of(ArrayRef{Feature::CacheControls, Feature::FPGAAccesses,
                         Feature::FPGAAttributes, Feature::FPGABuffers,
                         Feature::FPGALatency, Feature::FPGARegisters},
                [&](Feature Kind) { return Target.supports(Kind); });
}

static bool isDropped(const Job &J, Instruction &I) {
  if (is_contained({Intrinsic::ptr_annotation, Intrinsic::var_annotation},
                   intrinsicOf(I)))
    return !keepsAnnotations(J.Target);
  // The optimizer leaves these behind a variable that it has removed.
  if (I.isLifetimeStartOrEnd())
    return isa<UndefValue>(cast<CallInst>(I).args().end()[-1]);
  return ruleOf(I) == IntrinsicRule::Dropped;
}

/// Convergence tokens only restrict an optimizer.
static void dropBundlesOf(Instruction &Token) {
  for (User *By : to_vector(Token.users())) {
    auto *Call = cast<CallInst>(By);
    Instruction *Plain = IRBuilder<>(Call).Insert(
        CallBase::removeOperandBundle(Call, LLVMContext::OB_convergencectrl));
    Call->replaceAllUsesWith(Plain);
    Call->eraseFromParent();
  }
}

/// No driver may move arithmetic across the fence.
static void dropFastMath(Value *V) {
  if (auto *I = dyn_cast<Instruction>(V); I && isa<FPMathOperator>(I))
    I->copyFastMathFlags(FastMathFlags());
}

static Value *drop(Instruction &I) {
  Type *Ty = I.getType();
  StringRef Name = intrinsicNameOf(I);
  if (Ty->isTokenTy())
    dropBundlesOf(I);
  if (Ty->isVoidTy() || Ty->isTokenTy())
    return nullptr;
  if (Name == "objectsize")
    return isZero(I.getOperand(1)) ? Constant::getAllOnesValue(Ty)
                                   : Constant::getNullValue(Ty);
  if (Name == "is.constant")
    return ConstantInt::getBool(Ty, isa<ConstantData>(I.getOperand(0)));
  // For the rounding mode, 1 is to nearest.
  if (is_contained({"allow.runtime.check", "allow.ubsan.check", "get.rounding",
                    "widenable.condition"},
                   Name))
    return ConstantInt::get(Ty, 1);
  if (Name == "arithmetic.fence") {
    dropFastMath(I.getOperand(0));
    for_each(I.users(), dropFastMath);
  }
  return cast<CallInst>(I).arg_size() && I.getOperand(0)->getType() == Ty
             ? I.getOperand(0)
             : Constant::getNullValue(Ty);
}

void dropHints(Job &J) {
  replaceInstructions(
      J, [&](Instruction &I) { return isDropped(J, I); },
      [](LimbBuilder &, Instruction &I) { return drop(I); });
}

} // namespace spirv_legalize
