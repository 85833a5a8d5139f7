#include "Check/Contracts.h"
#include "Support/Reachable.h"
#include "Target/Intrinsics.h"
#include "WorkGroup/TrappedItems.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

static bool breaksContract(const Job &J, Phase Finished, Instruction &I,
                           const DenseSet<const Value *> &Reachable) {
  switch (Finished) {
  case Phase::Prepare:
    return !Reachable.contains(I.getParent());
  case Phase::Refuse:
    return isRefusedIntrinsic(J.Target, I);
  case Phase::WorkGroup:
    return isTrap(I) && !J.Target.KeepTraps;
  case Phase::Lower:
    return ruleOf(I) == IntrinsicRule::Lowered ||
           (I.isIntDivRem() && !J.Types.isLegal(I.getType()));
  case Phase::Rewrite:
  case Phase::Workarounds:
    return J.Types.needsRewrite(I);
  case Phase::Limits:
  case Phase::Verify:
    // These are checks themselves.
    return false;
  }
  llvm_unreachable("a phase without a contract");
}

const Value *findBrokenContract(const Job &J, Phase Finished) {
  DenseSet<const Value *> Reachable;
  if (Finished == Phase::Prepare)
    Reachable = findReachable(J.M);
  for (Function &F : J.M)
    for (Instruction &I : instructions(F))
      if (breaksContract(J, Finished, I, Reachable))
        return &I;
  return nullptr;
}

} // namespace spirv_legalize
