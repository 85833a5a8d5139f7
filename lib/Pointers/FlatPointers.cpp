#include "Pointers/FlatPointers.h"
#include "Lower/Constants.h"
#include "Pointers/Steps.h"
#include "Support/Functions.h"
#include "Target/Builtins.h"
#include "Target/Device.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Scalar/SROA.h"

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

bool castsToFlat(const Module &M) {
  auto HoldsCast = [](const Value *V) {
    return isa<ConstantExpr, ConstantAggregate>(V) &&
           containsConstant(cast<Constant>(V), isCastToFlat);
  };
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      if (isCastToFlat(&I) || any_of(I.operand_values(), HoldsCast))
        return true;
  return false;
}

bool isFlat(const Module &M) {
  return any_of(make_pointer_range(M.globals()), isMisplaced) || castsToFlat(M);
}

/// Nothing is known of a pointer that comes from memory, and unoptimized code
/// keeps them all there.
void promotePointers(Job &J) {
  bool Flat = isFlat(J.M);
  auto IsOpen = [&](Type *Ty) {
    return Ty->isPointerTy() &&
           (Ty->getPointerAddressSpace() == PrivateSpace
                ? Flat
                : Ty->getPointerAddressSpace() == GenericSpace &&
                      J.Target.narrowsGenericPointers());
  };
  for (Function &F : J.M)
    if (any_of(instructions(F),
               [&](Instruction &I) {
                 return isa<LoadInst>(I) && IsOpen(I.getType()) &&
                        isa<AllocaInst>(
                            I.getOperand(0)->stripInBoundsConstantOffsets());
               }) &&
        !SROAPass(SROAOptions::PreserveCFG)
             .run(F, J.freshAnalyses())
             .areAllPreserved())
      J.markChanged(F);
}

} // namespace spirv_legalize
