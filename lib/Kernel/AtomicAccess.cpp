#include "Kernel/AtomicAccess.h"
#include "Kernel/Replace.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

namespace spirv_legalize {

Type *accessedType(Instruction &I) {
  return isa<LoadInst>(I) ? I.getType()
                          : I.getOperand(!isa<StoreInst>(I))->getType();
}

Value *accessedAddress(Instruction &I) {
  return I.getOperand(isa<StoreInst>(I));
}

AtomicOrdering orderOf(Instruction &I) {
  AtomicOrdering Order = isa<LoadInst>(I)    ? cast<LoadInst>(I).getOrdering()
                         : isa<StoreInst>(I) ? cast<StoreInst>(I).getOrdering()
                         : isa<FenceInst>(I) ? cast<FenceInst>(I).getOrdering()
                         : isa<AtomicRMWInst>(I)
                             ? cast<AtomicRMWInst>(I).getOrdering()
                             : cast<AtomicCmpXchgInst>(I).getMergedOrdering();
  return Order == AtomicOrdering::Unordered ? AtomicOrdering::Monotonic : Order;
}

Value *accessPlainly(LimbBuilder &B, Instruction &I) {
  Value *Address = accessedAddress(I);
  if (isa<StoreInst>(I))
    return B.CreateStore(I.getOperand(0), Address, I.isVolatile());
  Value *Old = B.CreateLoad(accessedType(I), Address, I.isVolatile());
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    B.CreateStore(
        buildAtomicRMWValue(Update->getOperation(), B, Old, I.getOperand(1)),
        Address, I.isVolatile());
  if (!isa<AtomicCmpXchgInst>(I))
    return Old;
  Value *Matches = B.CreateICmpEQ(Old, I.getOperand(1));
  B.CreateStore(B.select(Matches, I.getOperand(2), Old), Address,
                I.isVolatile());
  return makePair(B, I.getType(), Old, Matches);
}

} // namespace spirv_legalize
