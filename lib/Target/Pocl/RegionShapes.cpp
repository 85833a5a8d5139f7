#include "Target/Pocl/RegionShapes.h"
#include "Kernel/Effects.h"
#include "Kernel/MemoryModel.h"
#include "Kernel/Replace.h"
#include "Kernel/VaryingValues.h"
#include "Support/Edges.h"
#include "Target/Pocl/WorkGroupCompiler.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace spirv_legalize {

/// The rules take quadratic time, so a larger kernel is not on the list.
constexpr size_t MaxBlocksToJudge = 2000;
/// How often pocl may copy a block. Each guard in a row doubles that.
constexpr unsigned MaxTailCopies = 24;

namespace {

using Breach = std::optional<ShapeVerdict>;

class KernelShape {
public:
  KernelShape(Function &Kernel, const InlinedShapes &Callees);

  bool hasOneRegion() const { return Items.empty() && !Hidden; }
  ShapeVerdict judge();

private:
  void findShields();
  void findSkeleton();
  BlockList decidersOf(ArrayRef<BasicBlock *> Blocks) const;
  bool isSurelyDivergent(BasicBlock *Block) const {
    return Varying.contains(Block->getTerminator());
  }
  bool mayBeSplit(const Loop &L) const;
  bool isGuard(BasicBlock *Block) const;
  bool isSkeletonJoin(BasicBlock *Block) const;
  bool mayEndInBranches(BasicBlock *Block) const;

  Breach checkUniformity();
  Breach checkDivergentBranch(BasicBlock *Branch) const;
  Breach checkLoops() const;
  Breach checkIsolation(BasicBlock *Guard) const;
  Breach checkJoin(BasicBlock *Join) const;
  Breach checkBareBranch(BasicBlock *Branch) const;
  Breach checkCopies() const;

  Function &Kernel;
  const InlinedShapes &Callees;
  DominatorTree Dominators;
  PostDominatorTree PostDominators;
  LoopInfo Loops;
  BlockMap Deciders;
  /// What surely varies between items, and what may.
  ValueSet Varying, Unproved;
  /// In reverse post-order, without those in a shield.
  SmallVector<BasicBlock *> Exposed;
  /// Items are the blocks that wait, and the headers of loops that may be
  /// split.
  BlockList Shielded, Waits, Items, Skeleton;
  /// The part of the skeleton that is there even if pocl splits no loop.
  BlockList DecideWaits;
  /// A call that brings a loop or a barrier out of sight, or an `unreachable`,
  /// around which pocl changes the branches.
  Instruction *Hidden = nullptr;
};

} // namespace

static bool branches(const BasicBlock *Block) {
  return Block->getTerminator()->getNumSuccessors() > 1;
}

static Breach blame(BasicBlock *Block) {
  return ShapeVerdict{Block->getTerminator()};
}

KernelShape::KernelShape(Function &Kernel, const InlinedShapes &Callees)
    : Kernel(Kernel), Callees(Callees), Dominators(Kernel),
      PostDominators(Kernel), Loops(Dominators), Varying(findVarying(Kernel)) {
  findShields();
  for (Instruction &I : instructions(Kernel)) {
    auto *Call = dyn_cast<CallInst>(&I);
    Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (isCollective(I))
      Waits.insert(I.getParent());
    else if (mayBeBarrier(I) || Callees.Waiting.contains(Callee) ||
             isa<UnreachableInst>(I) ||
             ((becomesLoop(I) || Callees.Looping.contains(Callee)) &&
              !Shielded.contains(I.getParent())))
      Hidden = &I;
  }
  Items = Waits;
  for (const Loop *L : Loops.getLoopsInPreorder())
    if (mayBeSplit(*L))
      Items.insert(L->getHeader());
}

void KernelShape::findShields() {
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&Kernel)) {
    if (Shielded.contains(Block))
      continue;
    Exposed.push_back(Block);
    if (!isSurelyDivergent(Block))
      continue;
    BlockList Decided = blocksBeforeJoin(PostDominators, Block);
    if (all_of(Decided, [&](BasicBlock *Inside) {
          return Dominators.properlyDominates(Block, Inside);
        }))
      Shielded.set_union(Decided);
  }
}

/// An outer loop counts too, since pocl's optimizer may remove the inner ones.
bool KernelShape::mayBeSplit(const Loop &L) const {
  SmallVector<BasicBlock *> Exits;
  L.getExitingBlocks(Exits);
  return !Shielded.contains(L.getHeader()) &&
         none_of(Exits,
                 [&](BasicBlock *Exit) { return isSurelyDivergent(Exit); });
}

BlockList KernelShape::decidersOf(ArrayRef<BasicBlock *> Blocks) const {
  BlockList Found;
  auto AddDeciders = [&](BasicBlock *Block) {
    for (BasicBlock *Decider : Deciders.lookup(Block))
      Found.insert(Decider);
  };
  for_each(Blocks, AddDeciders);
  for (size_t At = 0; At < Found.size(); ++At)
    AddDeciders(Found[At]);
  return Found;
}

/// If pocl splits a loop, it has found the loop's own exit uniform.
void KernelShape::findSkeleton() {
  Deciders = findDeciders(Kernel, PostDominators);
  Skeleton = DecideWaits = decidersOf(Waits.getArrayRef());
  for (BasicBlock *Item : Items) {
    if (Waits.contains(Item))
      continue;
    const Loop *Split = Loops.getLoopFor(Item);
    for (BasicBlock *Decider : Deciders.lookup(Item))
      if (!Split->contains(Decider) && Skeleton.insert(Decider))
        Skeleton.set_union(decidersOf(Decider));
  }
}

/// OpenCL requires that all items of the group reach such a call, or none.
static bool waitsForWorkGroup(const Instruction &I) {
  return isCollective(I) && !calls<Builtin::Unknown>(I) &&
         !I.getMetadata(DecoyMark) && scopeOfCollective(I) == Workgroup;
}

/// Rule 1.
Breach KernelShape::checkUniformity() {
  SmallVector<BasicBlock *> GroupWaits, AddedWaits;
  for (BasicBlock *Block : Waits) {
    if (any_of(*Block, waitsForWorkGroup))
      GroupWaits.push_back(Block);
    if (any_of(*Block, [](Instruction &I) {
          return isCollective(I) && I.getMetadata(DecoyMark);
        }))
      AddedWaits.push_back(Block);
  }
  BlockList Required = decidersOf(GroupWaits);
  auto FindUnproved = [&](SharedLoads Loads) {
    return findPossiblyVarying(
        Kernel, PostDominators, Loads,
        [&](BasicBlock *Block) { return Required.contains(Block); });
  };
  Unproved = FindUnproved(SharedLoads::AreUniform);
  for (BasicBlock *Branch : Skeleton) {
    // Behind an unproved guard, pocl splits a loop only if it has a proof.
    const Loop *Around = Loops.getLoopFor(Branch);
    bool NeedsProof = DecideWaits.contains(Branch) ||
                      (Around && Around->isLoopExiting(Branch));
    if (isSurelyDivergent(Branch) ||
        (NeedsProof && Unproved.contains(Branch->getTerminator())))
      return blame(Branch);
  }
  // A barrier of ours must not turn a harmless race into a hang.
  if (!AddedWaits.empty()) {
    ValueSet MayRace = FindUnproved(SharedLoads::MayVary);
    for (BasicBlock *Branch : decidersOf(AddedWaits))
      if (MayRace.contains(Branch->getTerminator()))
        return blame(Branch);
  }
  for (BasicBlock *Block : Exposed)
    if (branches(Block) && Unproved.contains(Block->getTerminator()))
      if (Breach Broken = checkDivergentBranch(Block))
        return Broken;
  return std::nullopt;
}

Breach KernelShape::checkDivergentBranch(BasicBlock *Branch) const {
  BlockList Decided = blocksBeforeJoin(PostDominators, Branch);
  BasicBlock *Entry = Branch;
  for (const Loop *Around = Loops.getLoopFor(Branch);
       Around && Decided.contains(Around->getHeader());
       Around = Around->getParentLoop())
    Entry = Around->getHeader();
  if (any_of(Decided, [&](BasicBlock *Block) {
        return !Dominators.dominates(Entry, Block);
      }))
    return blame(Branch);
  if (!Decided.contains(Branch))
    return std::nullopt;

  auto IsInside = [&](BasicBlock *Block) { return Decided.contains(Block); };
  for (BasicBlock *Block : Decided)
    for (Instruction &I : *Block)
      if (!Varying.contains(&I) && !all_of(I.users(), [&](User *By) {
            return IsInside(cast<Instruction>(By)->getParent());
          }))
        return ShapeVerdict{&I};
  BasicBlock *Join = joinOf(PostDominators, Branch);
  if (Join && count_if(predecessors(Join), IsInside) > 1)
    for (PHINode &Phi : Join->phis())
      if (!Varying.contains(&Phi))
        return ShapeVerdict{&Phi};
  return std::nullopt;
}

/// Rule 2. pocl does not split a loop that keeps several exits.
Breach KernelShape::checkLoops() const {
  for (const Loop *L : Loops.getLoopsInPreorder()) {
    if (Shielded.contains(L->getHeader()))
      continue;
    BasicBlock *Latch = L->getLoopLatch(), *Exit = L->getExitingBlock();
    bool IsInSkeleton = any_of(L->blocks(), [&](BasicBlock *Block) {
      return Skeleton.contains(Block) || Waits.contains(Block);
    });
    if (!Latch || (IsInSkeleton && !Exit) ||
        (Exit &&
         (Loops.getLoopFor(Exit) != L || !Dominators.dominates(Exit, Latch))))
      return blame(L->getHeader());
  }
  return std::nullopt;
}

/// A branch of the skeleton that is no latch. The test at the top of a loop is
/// one, since pocl's optimizer may copy it to before the loop.
bool KernelShape::isGuard(BasicBlock *Block) const {
  const Loop *Around = Loops.getLoopFor(Block);
  if (Around && Around->isLoopExiting(Block))
    return Items.contains(Around->getHeader()) &&
           !Around->isLoopExiting(Around->getLoopLatch());
  return Skeleton.contains(Block);
}

/// pocl takes a block that holds nothing but a barrier for one of its own, and
/// isolates no branch for it. The copies for a phi keep a block from that,
/// unless a loop's new preheader takes them.
static bool mayShrinkToBarrier(BasicBlock *Block) {
  return count_if(*Block,
                  [](Instruction &I) {
                    return isCollective(I) || isa<StoreInst>(I);
                  }) == 1 &&
         !(Block->getSingleSuccessor() &&
           isa<PHINode>(Block->getSingleSuccessor()->front()));
}

/// Rule 3.
Breach KernelShape::checkIsolation(BasicBlock *Guard) const {
  if (Guard->getTerminator()->getNumSuccessors() != 2 ||
      isa<SwitchInst>(Guard->getTerminator()))
    return blame(Guard);
  BasicBlock *Join = joinOf(PostDominators, Guard);
  const Loop *Around = Loops.getLoopFor(Guard);
  if (!(Around && Around->isLoopExiting(Guard)) &&
      any_of(blocksBeforeJoin(PostDominators, Guard), [&](BasicBlock *Block) {
        return !Dominators.dominates(Guard, Block);
      }))
    return blame(Guard);
  Breach Needed;
  bool IsIsolated = false;
  for (BasicBlock *Side : successors(Guard)) {
    bool HasItem = false;
    BasicBlock *Block = Side;
    for (; Block && Block != Join && !Waits.contains(Block) && !isGuard(Block);
         Block = joinOf(PostDominators, Block))
      HasItem |= Items.contains(Block);
    bool EndsAtJoin = !Block || Block == Join;
    if (EndsAtJoin && !HasItem)
      continue;
    bool HasOneEntry = all_of(predecessors(Side), [&](BasicBlock *Before) {
      return Before == Guard || Dominators.dominates(Side, Before);
    });
    if (!HasOneEntry)
      return blame(Guard);
    if (EndsAtJoin || (Around && Block == Guard))
      continue;
    if (Waits.contains(Block) && !(Block == Side && mayShrinkToBarrier(Side)))
      IsIsolated = true;
    else
      Needed = ShapeVerdict{Guard->getTerminator(), Side, {Guard}};
  }
  return IsIsolated ? std::nullopt : Needed;
}

/// Whether the way that ends in this block may end in several edges once pocl
/// has inlined, merged blocks and unswitched loops. A store or a barrier stays
/// where it is.
bool KernelShape::mayEndInBranches(BasicBlock *Block) const {
  if (Instruction *Branch = Block->getTerminator(); branches(Block))
    return Loops.getLoopFor(Block) && Unproved.contains(Branch) &&
           PatternMatch::match(Branch->getOperand(0),
                               PatternMatch::m_LogicalOp());
  for (Instruction &I : reverse(*Block)) {
    if (isa<StoreInst>(I) || isCollective(I))
      return false;
    if (mayBranchInLibrary(I) ||
        (isa<CallInst>(I) &&
         Callees.Branching.contains(cast<CallInst>(I).getCalledFunction())))
      return true;
  }
  if (BasicBlock *Before = Block->getSinglePredecessor())
    return mayEndInBranches(Before);
  return !isSkeletonJoin(Block) ||
         !DecideWaits.contains(Dominators[Block]->getIDom()->getBlock());
}

/// Whether ways that the skeleton has parted meet in this block.
bool KernelShape::isSkeletonJoin(BasicBlock *Block) const {
  DomTreeNode *Above = Dominators[Block]->getIDom();
  return Above && isGuard(Above->getBlock()) &&
         count_if(predecessors(Block), [&](BasicBlock *Before) {
           return !Dominators.dominates(Block, Before);
         }) > 1;
}

/// Whether a constant that one edge into the block brings may decide V.
static bool mayBeKnownOnEdge(Value *V, BasicBlock *Block, unsigned Depth = 0) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || Depth == 4)
    return false;
  if (auto *Phi = dyn_cast<PHINode>(I))
    return Phi->getParent() == Block &&
           any_of(Phi->incoming_values(),
                  [](Value *In) { return isa<ConstantInt>(In); });
  bool IsLogic = I->getType()->isIntegerTy(1) && !isa<CmpInst>(I);
  return (IsLogic || count_if(I->operand_values(),
                              [](Value *Operand) {
                                return !isa<Constant>(Operand);
                              }) == 1) &&
         any_of(I->operand_values(), [&](Value *Operand) {
           return mayBeKnownOnEdge(Operand, Block, Depth + 1);
         });
}

/// Rule 4.
Breach KernelShape::checkJoin(BasicBlock *Join) const {
  if (branches(Join) && !Waits.contains(Join) && !Loops.isLoopHeader(Join) &&
      mayBeKnownOnEdge(Join->getTerminator()->getOperand(0), Join))
    return ShapeVerdict{Join->getTerminator(), Join};
  for (BasicBlock *Branch : Exposed) {
    if (!branches(Branch) || DecideWaits.contains(Branch) ||
        Dominators.dominates(Branch, Join) ||
        joinOf(PostDominators, Branch) != Join)
      continue;
    BlockList Decided = blocksBeforeJoin(PostDominators, Branch);
    ShapeVerdict Merge{Branch->getTerminator(), Join};
    for (BasicBlock *Before : predecessors(Join))
      if (Before == Branch || Decided.contains(Before))
        Merge.From.push_back(Before);
    if (Merge.From.size() > 1)
      return Merge;
  }
  for (BasicBlock *Before : predecessors(Join))
    if (!Dominators.dominates(Join, Before) && mayEndInBranches(Before))
      return ShapeVerdict{Before->getTerminator(), Join, {Before}};
  return std::nullopt;
}

/// Whether pocl's optimizer may leave no more than a barrier before the
/// block's branch.
static bool mayShrinkToBranch(BasicBlock *Block, const Loop *Around) {
  auto *Test = dyn_cast<Instruction>(Block->getTerminator()->getOperand(0));
  bool KeepsTest = Test && Test->getParent() == Block &&
                   !(Around && Around->hasLoopInvariantOperands(Test));
  return !KeepsTest && !(Around && Around->getHeader() == Block) &&
         count_if(*Block, isCollective) < 2 &&
         none_of(*Block, [](Instruction &I) { return isa<StoreInst>(I); });
}

/// Rule 5.
Breach KernelShape::checkBareBranch(BasicBlock *Branch) const {
  bool EndsSearch = Waits.contains(Branch) ||
                    any_of(predecessors(Branch), [&](BasicBlock *Before) {
                      return isGuard(Before) || Waits.contains(Before);
                    });
  if (!EndsSearch || !mayShrinkToBranch(Branch, Loops.getLoopFor(Branch)))
    return std::nullopt;
  unsigned Searches = 0;
  for (BasicBlock *Item : Items)
    if (PostDominators.properlyDominates(Item, Branch) &&
        !PostDominators.dominates(Item, &Kernel.getEntryBlock()))
      Searches += Waits.contains(Item) ? 1 : 2;
  if (Searches < 2)
    return std::nullopt;
  return ShapeVerdict{Branch->getTerminator(), Branch};
}

Breach KernelShape::checkCopies() const {
  DenseMap<BasicBlock *, unsigned> Copies;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&Kernel)) {
    unsigned Sum = 0, Most = 1;
    for (BasicBlock *Before : predecessors(Block)) {
      Sum += Copies.lookup(Before);
      Most = std::max(Most, Copies.lookup(Before));
    }
    Copies[Block] = isSkeletonJoin(Block) ? Sum : Most;
    if (Copies[Block] > MaxTailCopies)
      return blame(Dominators[Block]->getIDom()->getBlock());
  }
  return std::nullopt;
}

ShapeVerdict KernelShape::judge() {
  if (hasOneRegion())
    return {};
  // Rule 6.
  if (Hidden)
    return {Hidden};
  for (Instruction &I : instructions(Kernel))
    if (isUnoptimized(I) ||
        (isa<CallInst>(I) &&
         Callees.Unoptimized.contains(cast<CallInst>(I).getCalledFunction())))
      return {&I};

  if (PostDominators.root_size() > 1)
    return *blame(PostDominators.roots().end()[-1]);

  findSkeleton();
  if (Breach Broken = checkLoops())
    return *Broken;
  if (Breach Broken = checkUniformity())
    return *Broken;
  for (BasicBlock *Block : Exposed)
    if (Breach Broken = isGuard(Block) ? checkIsolation(Block) : std::nullopt)
      return *Broken;
  for (BasicBlock *Block : Exposed)
    if (Breach Broken = isSkeletonJoin(Block) ? checkJoin(Block) : std::nullopt)
      return *Broken;
  for (BasicBlock *Block : Exposed)
    if (branches(Block) && !Skeleton.contains(Block) &&
        Unproved.contains(Block->getTerminator()))
      if (Breach Broken = checkBareBranch(Block))
        return *Broken;
  return checkCopies().value_or(ShapeVerdict());
}

static bool hasNoRegions(Function &Kernel, const InlinedShapes &Callees) {
  return !Callees.Waiting.contains(&Kernel) &&
         !Callees.Looping.contains(&Kernel);
}

static bool canBeJudged(Function &Kernel, const InlinedShapes &Callees) {
  return !Callees.Irreducible.contains(&Kernel) &&
         Kernel.size() <= MaxBlocksToJudge;
}

ShapeVerdict judgeShape(Function &Kernel, const InlinedShapes &Callees) {
  if (hasNoRegions(Kernel, Callees))
    return {};
  if (!canBeJudged(Kernel, Callees))
    return {Kernel.getEntryBlock().getTerminator()};
  return KernelShape(Kernel, Callees).judge();
}

bool isSingleRegion(Function &Kernel, const InlinedShapes &Callees) {
  return hasNoRegions(Kernel, Callees) ||
         (canBeJudged(Kernel, Callees) &&
          KernelShape(Kernel, Callees).hasOneRegion());
}

} // namespace spirv_legalize
