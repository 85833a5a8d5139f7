#include "WorkGroup/WaitBranches.h"
#include "Kernel/Builtins.h"
#include "Support/Compat.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;

namespace spirv_legalize {

constexpr uint64_t MaxUncheckedIterations = 1 << 16;

static bool waitsForGroup(Instruction &I) {
  return !isCollective(I) || scopeOfCollective(I) != Subgroup;
}

WaitBranches::WaitBranches(Job &J, Function &F, InstructionTest Waits)
    : Analyses(J.freshAnalyses()),
      PostDominators(Analyses.getResult<PostDominatorTreeAnalysis>(F)),
      Loops(Analyses.getResult<LoopAnalysis>(F)),
      Deciders(findDeciders(F, PostDominators)) {
  for (Instruction &I : instructions(F))
    if (Waits(I)) {
      AllWaits.insert(I.getParent());
      if (waitsForGroup(I))
        GroupWaits.insert(I.getParent());
    }
  ForAny = decidersOf(AllWaits);
  ForGroup = decidersOf(GroupWaits);
}

WaitBranches::Blocks WaitBranches::decidersOf(const Blocks &Decided) const {
  Blocks Found;
  for (BasicBlock *Block : Decided)
    Found.set_union(Deciders.lookup(Block));
  for (size_t At = 0; At < Found.size(); ++At)
    Found.set_union(Deciders.lookup(Found[At]));
  return Found;
}

static bool isUniformQuery(Instruction &I) {
  return queries<Builtin::GlobalSize, Builtin::NumGroups,
                 Builtin::MaxSubGroupSize, Builtin::GroupId,
                 Builtin::LocalSize>(I);
}

/// It follows from arguments, sizes and counters with constant steps.
bool WaitBranches::hasUniformCondition(BasicBlock &Block) const {
  SetVector<Value *> Inputs;
  Inputs.insert(Block.getTerminator()->getOperand(0));
  for (size_t At = 0; At < Inputs.size(); ++At) {
    auto *I = dyn_cast<Instruction>(Inputs[At]);
    if (!I)
      continue;
    BinaryOperator *Next = nullptr;
    Value *Start = nullptr, *Step = nullptr;
    bool Counts = isa<PHINode>(I) && Loops.isLoopHeader(I->getParent()) &&
                  Loops.getLoopFor(I->getParent())->contains(&Block) &&
                  matchSimpleRecurrence(cast<PHINode>(I), Next, Start, Step) &&
                  isa<ConstantInt>(Step);
    bool IsPure = !isa<LoadInst>(I) &&
                  (!isa<CallInst>(I) || isa<IntrinsicInst>(I)) &&
                  isSafeToSpeculativelyExecute(I);
    if (!Counts && !IsPure && !isUniformQuery(*I))
      return false;
    Inputs.insert(I->op_begin(), I->op_end());
  }
  return true;
}

bool WaitBranches::staysInLoop(BasicBlock &Block, unsigned Successor) const {
  Loop *Around = Loops.getLoopFor(&Block);
  return !Around ||
         Around->contains(Block.getTerminator()->getSuccessor(Successor));
}

bool WaitBranches::needsNoCheck(BasicBlock &Block) const {
  if (!hasUniformCondition(Block))
    return false;
  Loop *Around = Loops.getLoopFor(&Block);
  // A block that decides itself but leaves no loop is in an irreducible one.
  if (!Around || !Around->isLoopExiting(&Block))
    return !is_contained(Deciders.lookup(&Block), &Block);
  unsigned Most =
      Analyses.getResult<ScalarEvolutionAnalysis>(*Block.getParent())
          .getSmallConstantMaxTripCount(Around);
  return Most && Most <= MaxUncheckedIterations;
}

/// How many successors of the block lead to the wait before they all meet.
size_t WaitBranches::waysToWait(BasicBlock &Block, BasicBlock *Wait) const {
  BasicBlock *Meeting = PostDominators[&Block]->getIDom()->getBlock();
  return count_if(successors(&Block), [&](BasicBlock *Next) {
    df_iterator_default_set<BasicBlock *> Seen;
    if (Meeting)
      Seen.insert(Meeting);
    return is_contained(depth_first_ext(Next, Seen), Wait);
  });
}

/// Then the items that wait together must agree on the branch.
bool WaitBranches::alonePicksWait(BasicBlock &Block,
                                  const Blocks &Waits) const {
  return any_of(Waits, [&](BasicBlock *Wait) {
    return is_contained(Deciders.lookup(Wait), &Block) &&
           waysToWait(Block, Wait) == 1;
  });
}

bool WaitBranches::partsItemsBeforeWait(BasicBlock &Block) const {
  return decidesWait(Block) && !hasUniformCondition(Block) &&
         any_of(AllWaits,
                [&](BasicBlock *Wait) { return waysToWait(Block, Wait) > 1; });
}

std::optional<GroupScope> WaitBranches::scopeOfVote(BasicBlock &Block) const {
  Blocks Own;
  Own.insert(&Block);
  auto AllReach = [&](const Blocks &Waits) {
    return all_of(decidersOf(Own), [&](BasicBlock *Decider) {
      return hasUniformCondition(*Decider) || alonePicksWait(*Decider, Waits);
    });
  };
  if (!compat::isBranch(*Block.getTerminator()))
    return std::nullopt;
  // Sub-groups that disagree on a branch must not follow each other.
  if (isKernel(*Block.getParent()) &&
      (ForGroup.contains(&Block) || hasUniformCondition(Block)) &&
      AllReach(GroupWaits))
    return GroupScope::WorkGroup;
  if (!ForGroup.contains(&Block) && AllReach(AllWaits))
    return GroupScope::SubGroup;
  return std::nullopt;
}

} // namespace spirv_legalize
