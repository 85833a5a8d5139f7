#include "Kernel/FlatPointers.h"
#include "Kernel/Builtins.h"
#include "Kernel/Constants.h"
#include "Kernel/Device.h"
#include "Kernel/Marks.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

bool isMisplaced(const Value *V) {
  const auto *Variable = dyn_cast<GlobalVariable>(V);
  return Variable && Variable->getAddressSpace() == PrivateSpace &&
         !V->getName().starts_with("llvm.") && !isInBuiltinVariable(V) &&
         Variable->getSection() != "llvm.metadata";
}

static bool isCastToFlat(const Value *V) {
  const auto *Cast = dyn_cast<AddrSpaceCastOperator>(V);
  return Cast && Cast->getDestAddressSpace() == PrivateSpace &&
         Cast->getSrcAddressSpace() <= GenericSpace &&
         !isa<ConstantData>(Cast->getPointerOperand());
}

/// OpenCL has no atomics on private memory, so the number is another address.
static bool updatesNumberedAddress(const Instruction &I) {
  if (!I.isAtomic() || isa<FenceInst>(I))
    return false;
  const Value *Object = getUnderlyingObject(I.getOperand(isa<StoreInst>(I)));
  return isa<IntToPtrInst>(Object) &&
         Object->getType()->getPointerAddressSpace() == PrivateSpace;
}

bool hasFlatPointers(const Module &M) {
  auto HoldsCast = [](const Value *V) {
    return isa<ConstantExpr, ConstantAggregate>(V) &&
           containsConstant(cast<Constant>(V), isCastToFlat);
  };
  if (M.getNamedMetadata(FlatMark))
    return true;
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      if (isCastToFlat(&I) || any_of(I.operand_values(), HoldsCast) ||
          updatesNumberedAddress(I))
        return true;
  return false;
}

bool isFlat(const Module &M) {
  return any_of(make_pointer_range(M.globals()), isMisplaced) ||
         hasFlatPointers(M);
}

} // namespace spirv_legalize
