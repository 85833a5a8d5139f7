#include "Support/LiveValues.h"
#include "llvm/IR/CFG.h"

using namespace llvm;

namespace spirv_legalize {

static bool isLiveInto(Instruction &I, const DenseSet<BasicBlock *> &Resumes) {
  SmallVector<BasicBlock *> Work;
  SmallPtrSet<BasicBlock *, 8> Seen{I.getParent()};
  auto Add = [&](BasicBlock *Block) {
    if (Seen.insert(Block).second)
      Work.push_back(Block);
  };
  for (Use &U : I.uses()) {
    auto *Phi = dyn_cast<PHINode>(U.getUser());
    Add(Phi ? Phi->getIncomingBlock(U)
            : cast<Instruction>(U.getUser())->getParent());
  }
  while (!Work.empty()) {
    BasicBlock *Block = Work.pop_back_val();
    if (Resumes.contains(Block))
      return true;
    for_each(predecessors(Block), Add);
  }
  return false;
}

SmallVector<Instruction *>
valuesLiveInto(ArrayRef<BasicBlock *> Blocks,
               const DenseSet<BasicBlock *> &Resumes) {
  SmallVector<Instruction *> Live;
  for (BasicBlock *Block : Blocks)
    for (Instruction &I : *Block)
      if (!(isa<AllocaInst>(I) && cast<AllocaInst>(I).isStaticAlloca()) &&
          isLiveInto(I, Resumes))
        Live.push_back(&I);
  return Live;
}

} // namespace spirv_legalize
