// The list of what an emitter may see. Anything else that is left is a bug of
// ours, and must not reach the emitter.

#include "Check/Steps.h"
#include "Support/Compat.h"
#include "Target/Builtins.h"
#include "Target/Device.h"
#include "Target/Intrinsics.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace spirv_legalize {

static bool isListedCall(const Job &J, CallInst &Call) {
  if (Call.isInlineAsm())
    return J.Target.supports(Feature::InlineAssembly);
  if (!Call.getCalledFunction())
    return J.Target.supports(Feature::FunctionPointers);
  if (is_contained({Intrinsic::trap, Intrinsic::ubsantrap},
                   Call.getIntrinsicID()))
    return J.Target.KeepTraps;
  if (isBuiltin(*Call.getCalledFunction()))
    return ruleByName(*Call.getCalledFunction()) == BuiltinRule::Native;
  std::optional<IntrinsicRule> Rule = ruleOf(Call);
  return Rule != IntrinsicRule::Lowered && Rule != IntrinsicRule::Dropped &&
         !isRefusedIntrinsic(J.Target, Call);
}

/// SPIR-V casts only to and from generic pointers; Intel's extensions add
/// address spaces with casts of their own.
static bool isListedCast(AddrSpaceCastInst &Cast) {
  auto [Low, High] =
      std::minmax({Cast.getSrcAddressSpace(), Cast.getDestAddressSpace()});
  return High > GenericSpace || (High == GenericSpace && Low != ConstantSpace);
}

static bool isListed(const Job &J, Instruction &I) {
  if (J.Types.needsRewrite(I))
    return false;
  if (auto *Call = dyn_cast<CallInst>(&I))
    return isListedCall(J, *Call);
  if (auto *Cast = dyn_cast<AddrSpaceCastInst>(&I))
    return isListedCast(*Cast);
  if (auto *Alloca = dyn_cast<AllocaInst>(&I))
    return J.Types.isPortable(Alloca->getAllocatedType()) &&
           (!Alloca->isArrayAllocation() ||
            isSpecConstant(*Alloca->getArraySize()) ||
            J.Target.supports(Feature::VariableAllocas));
  if (auto *Address = dyn_cast<GetElementPtrInst>(&I))
    return J.Types.isPortable(Address->getSourceElementType());
  if (I.isAtomic())
    return isa<AtomicRMWInst>(I);
  if (isa<BinaryOperator>(I) && I.getOpcode() != Instruction::FRem)
    return I.isBitwiseLogicOp() || !I.getType()->isIntOrIntVectorTy(1);
  return compat::isBranch(I) ||
         isa<ReturnInst, SwitchInst, UnreachableInst, PHINode, SelectInst,
             FreezeInst, UnaryOperator, CmpInst, LoadInst, StoreInst, TruncInst,
             ZExtInst, SExtInst, FPTruncInst, FPExtInst, FPToUIInst, FPToSIInst,
             UIToFPInst, SIToFPInst, PtrToIntInst, IntToPtrInst, BitCastInst,
             ExtractElementInst, InsertElementInst, ShuffleVectorInst,
             ExtractValueInst, InsertValueInst>(I);
}

void verifyLegal(Job &J) {
  for (Function &F : J.M)
    for (Instruction &I : instructions(F))
      if (!isListed(J, I))
        J.Diags.error(
            &I, Twine("this ") + I.getOpcodeName() + " is still illegal",
            "after the whole pipeline, this is a bug in spirv-legalize");
}

} // namespace spirv_legalize
