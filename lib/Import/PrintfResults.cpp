// C's `printf` returns the number of characters, and OpenCL's returns 0. Both
// return a negative number after an error, so only a test of the sign means the
// same. Any other use of the result in a host's code is refused.

#include "Import/SourceABI.h"
#include "Import/Steps.h"
#include "Kernel/Builtins.h"
#include "Support/Functions.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace spirv_legalize {

static bool testsSign(User &By) {
  const APInt *Bound = nullptr;
  auto *Test = dyn_cast<ICmpInst>(&By);
  if (!Test ||
      !PatternMatch::match(Test->getOperand(1), PatternMatch::m_APInt(Bound)))
    return false;
  return Bound->isNegative() ||
         (Bound->isZero() &&
          is_contained({CmpInst::ICMP_SLT, CmpInst::ICMP_SGE},
                       Test->getPredicate()));
}

static bool isCountUsed(CallInst &Print) {
  SetVector<Value *> Copies;
  Copies.insert(&Print);
  for (size_t At = 0; At < Copies.size(); ++At)
    for (User *By : Copies[At]->users()) {
      Function &F = *cast<Instruction>(By)->getFunction();
      auto *Variable = isa<StoreInst>(By)
                           ? dyn_cast<AllocaInst>(By->getOperand(1))
                           : nullptr;
      if (isa<PHINode, SelectInst>(By))
        Copies.insert(By);
      else if (isa<ReturnInst>(By) && F.isDiscardableIfUnused() &&
               !F.hasAddressTaken())
        Copies.set_union(callsTo(F));
      else if (Variable && isAllocaPromotable(Variable))
        Copies.insert(Variable->user_begin(), Variable->user_end());
      else if (!testsSign(*By))
        return true;
    }
  return false;
}

void checkPrintfResults(Job &J) {
  for (Function &F : J.M)
    for (Instruction &I : instructions(F))
      if (CallInst *Print = asPrintfCall(I);
          Print && SourceABI(F).isHosted() && isCountUsed(*Print))
        J.Diags.error(&I,
                      "the result of printf is used, and OpenCL's does not "
                      "count the characters",
                      "ignore the result, or only test whether it is negative");
}

} // namespace spirv_legalize
