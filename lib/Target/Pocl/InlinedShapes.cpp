#include "Target/Pocl/InlinedShapes.h"
#include "Kernel/Effects.h"
#include "Kernel/MemoryModel.h"
#include "Kernel/Replace.h"
#include "Support/Edges.h"
#include "Target/Pocl/WorkGroupCompiler.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace spirv_legalize {

bool mayBranchInLibrary(const Instruction &I) {
  if (isa<IntrinsicInst>(I))
    return I.getType()->isFPOrFPVectorTy() &&
           !is_contained({Intrinsic::fmuladd, Intrinsic::fabs}, intrinsicOf(I));
  return isa<CallInst>(I) && !isCollective(I) && queryOf(I) == Builtin::None &&
         (!cast<CallInst>(I).getCalledFunction() ||
          cast<CallInst>(I).getCalledFunction()->isDeclaration());
}

static bool isIndexedAtRunTime(Value &Object) {
  return any_of(PointerUses(Object).Derived, [](Value *V) {
    return isa<GetElementPtrInst>(V) &&
           !cast<GetElementPtrInst>(V)->hasAllConstantIndices();
  });
}

static bool isNeverStored(Value *Address) {
  auto *Variable = dyn_cast<GlobalVariable>(getUnderlyingObject(Address));
  if (!Variable || !Variable->hasLocalLinkage())
    return false;
  PointerUses Uses(*Variable);
  return !Uses.Escapes && !Uses.IsWritten;
}

/// pocl's optimizer turns such a copy into loads, which LoopInputs.cpp cannot
/// see.
static bool copiesIntoRegisters(Instruction &I) {
  auto *Copy = dyn_cast<MemTransferInst>(&I);
  if (!Copy || Copy->isVolatile() || keepsOwnLoops(*I.getFunction()) ||
      !isa<Constant>(Copy->getLength()) ||
      !is_contained({PrivateSpace, GenericSpace}, Copy->getDestAddressSpace()))
    return false;
  return mayBeWritten(Copy->getRawSource()) &&
         !isNeverStored(Copy->getRawSource()) &&
         !isIndexedAtRunTime(*getUnderlyingObject(Copy->getDest()));
}

bool isUnoptimized(Instruction &I) {
  return I.getFunction()->hasOptNone() || copiesIntoRegisters(I) ||
         (isa<AllocaInst>(I) && isAllocaPromotable(cast<AllocaInst>(&I)) &&
          !keepsOwnLoops(*I.getFunction()));
}

InlinedShapes::InlinedShapes(Module &M) {
  auto StartsInlined = [](Instruction &I) {
    return &I == &I.getFunction()->front().front() &&
           !keepsOwnLoops(*I.getFunction());
  };
  Waiting = functionsReaching(M, mayBeBarrier);
  Looping = functionsReaching(M, [&](Instruction &I) {
    return becomesLoop(I) || (StartsInlined(I) && hasCycle(*I.getFunction()));
  });
  Branching = functionsReaching(M, [](Instruction &I) {
    return mayBranchInLibrary(I) ||
           (I.isTerminator() && I.getNumSuccessors() > 1);
  });
  Unoptimized = functionsReaching(M, isUnoptimized);
  Irreducible = functionsReaching(M, [&](Instruction &I) {
    return StartsInlined(I) && isIrreducible(*I.getFunction());
  });
}

} // namespace spirv_legalize
