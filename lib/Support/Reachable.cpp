#include "Support/Reachable.h"
#include "llvm/IR/Constants.h"

using namespace llvm;

namespace spirv_legalize {

DenseSet<const Value *> findReachable(ArrayRef<const Value *> Roots) {
  DenseSet<const Value *> Found;
  SmallVector<const Value *> Work;
  auto Add = [&](const Value *V) {
    if (isa<Constant, BasicBlock>(V) && !isa<ConstantData>(V) &&
        Found.insert(V).second)
      Work.push_back(V);
  };
  for_each(Roots, Add);
  while (!Work.empty()) {
    const Value *V = Work.pop_back_val();
    if (const auto *Block = dyn_cast<BasicBlock>(V)) {
      for (const Instruction &I : *Block)
        for_each(I.operand_values(), Add);
    } else if (const auto *F = dyn_cast<Function>(V)) {
      if (!F->isDeclaration())
        Add(&F->getEntryBlock());
    } else {
      for_each(cast<Constant>(V)->operand_values(), Add);
    }
  }
  return Found;
}

DenseSet<const Value *> findReachable(const Module &M) {
  SmallVector<const Value *> Exported;
  for (const GlobalValue &Global : M.global_values())
    if (!Global.isDeclaration() && !Global.hasLocalLinkage())
      Exported.push_back(&Global);
  return findReachable(Exported);
}

} // namespace spirv_legalize
