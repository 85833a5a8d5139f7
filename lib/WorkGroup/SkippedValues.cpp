#include "WorkGroup/SkippedValues.h"
#include "Kernel/Builtins.h"
#include "Support/Functions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace spirv_legalize {

void SkippedValues::demotePhis(BasicBlock &Block) {
  for (PHINode &Phi : make_early_inc_range(Block.phis()))
    if (AllocaInst *Slot = DemotePHIToStack(&Phi))
      Slots.push_back(Slot);
}

BasicBlock *SkippedValues::outsideOfLoops(BasicBlock *Block) const {
  for (auto [Before, After] : Loops)
    if (Dominators.dominates(Before, Block) &&
        !Dominators.dominates(After, Block))
      Block = Before;
  return Block;
}

/// A query or an address is better computed by all items than passed through a
/// phi, which would hide what it is from the drivers.
bool SkippedValues::hoist(Value *V, Instruction *Before, unsigned Depth) {
  constexpr unsigned MaxDepth = 8;
  auto *I = dyn_cast<Instruction>(V);
  if (!I || Dominators.dominates(I, Before))
    return true;
  bool IsCheap =
      queryOf(*I) != Builtin::None ||
      (isa<TargetExtType>(I->getType()) && callsBuiltin(*I) &&
       all_of(I->operand_values(),
              [](Value *In) { return isa<Constant>(In); })) ||
      (!isa<PHINode, LoadInst, CallInst>(I) && isSafeToSpeculativelyExecute(I));
  if (!IsCheap || Depth == MaxDepth ||
      !Dominators.dominates(Before->getParent(), I->getParent()) ||
      !all_of(I->operand_values(), [&](Value *Operand) {
        return hoist(Operand, Before, Depth + 1);
      }))
    return false;
  I->moveBefore(*Before->getParent(), Before->getIterator());
  return true;
}

static Instruction *placeOf(Use &U) {
  auto *Phi = dyn_cast<PHINode>(U.getUser());
  return Phi ? Phi->getIncomingBlock(U)->getTerminator()
             : cast<Instruction>(U.getUser());
}

void SkippedValues::repair() {
  Dominators.recalculate(F);
  for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
    SmallVector<Use *> Broken;
    BasicBlock *Fork = I->getParent();
    for (Use &U : I->uses())
      if (!Dominators.dominates(I, U)) {
        Broken.push_back(&U);
        Fork = Dominators.findNearestCommonDominator(Fork,
                                                     placeOf(U)->getParent());
      }
    if (Broken.empty() || hoist(I, outsideOfLoops(Fork)->getTerminator()))
      continue;
    IRBuilder<> B(F.getContext());
    insertAfterDefinition(B, I);
    AllocaInst *Slot = createAlloca(B, I->getType(), Align());
    Slots.push_back(Slot);
    B.CreateStore(I, Slot);
    // A phi must get one value for all the edges from one block.
    DenseMap<Instruction *, Value *> Loads;
    for (Use *U : Broken) {
      Value *&Load = Loads[placeOf(*U)];
      if (!Load)
        Load = IRBuilder<>(placeOf(*U)).CreateLoad(I->getType(), Slot);
      *U = Load;
    }
  }
  // Without this store, each loop around would carry the old value.
  for (AllocaInst *Slot : Slots) {
    BasicBlock *Fork = cast<Instruction>(Slot->user_back())->getParent();
    for (User *By : Slot->users())
      Fork = Dominators.findNearestCommonDominator(
          Fork, cast<Instruction>(By)->getParent());
    Fork = outsideOfLoops(Fork);
    IRBuilder<>(&*Fork->getFirstNonPHIOrDbgOrAlloca())
        .CreateStore(Constant::getNullValue(Slot->getAllocatedType()), Slot);
  }
}

} // namespace spirv_legalize
