#include "WorkGroup/Skeleton.h"
#include "Kernel/Collectives.h"
#include "Kernel/Device.h"
#include "Kernel/Effects.h"
#include "Kernel/Replace.h"
#include "Support/Compat.h"
#include "WorkGroup/Waits.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace spirv_legalize {

Instruction *waitIn(BasicBlock *Block) {
  return isWait(Block->front()) ? &Block->front() : nullptr;
}

template <typename Set> static void addEarlier(BasicBlock *Block, Set &Found) {
  for (BasicBlock *Earlier : inverse_depth_first_ext(Block, Found))
    (void)Earlier;
}

/// Afterwards each wait, each branch and the phis of each join have a block of
/// their own, and each wait leads to the end.
void Skeleton::splitBlocks() {
  BlockSet BeforeWait, Live;
  for (Instruction *I : to_vector(make_pointer_range(instructions(F))))
    if (isWait(*I)) {
      BasicBlock *After =
          I->getParent()->splitBasicBlock(I)->splitBasicBlock(I->getNextNode());
      After->splitBasicBlock(After->begin());
    }
  for (BasicBlock &Block : F)
    if (waitIn(&Block))
      addEarlier(Block.getSingleSuccessor(), BeforeWait);
  addEarlier(&End, Live);
  // An endless loop gets an exit that is never taken. So does the last wait on
  // a way that always traps.
  for (BasicBlock *Block : to_vector(post_order(&F))) {
    if (!BeforeWait.count(Block) || Live.count(Block))
      continue;
    BasicBlock *Rest = Block->splitBasicBlock(Block->getTerminator());
    Block->getTerminator()->eraseFromParent();
    IRBuilder<> B(Block);
    B.CreateCondBr(B.getFalse(), &End, Rest);
    addEarlier(Block, Live);
  }
  for (BasicBlock *Block : to_vector(make_pointer_range(F))) {
    if (!Live.count(Block))
      DeadEnds.insert(Block);
    if (!Live.count(Block) || Block == &End)
      continue;
    if (Block->getTerminator()->getNumSuccessors() > 1)
      Block->splitBasicBlock(Block->getTerminator());
    if (Block->getSinglePredecessor())
      FoldSingleEntryPHINodes(Block);
    else if (!Block->isEntryBlock())
      Block->splitBasicBlock(Block->getFirstInsertionPt());
  }
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    if (!isDeadEnd(Block))
      Order.push_back(Block);
}

void Skeleton::findChecks() {
  for (Instruction &I : instructions(F))
    if (isTrap(I))
      addEarlier(I.getParent(), BeforeTrap);
  for (BasicBlock *Block : Order)
    if (any_of(successors(Block),
               [&](BasicBlock *Next) { return leadsToTrap(Next); }))
      for (BasicBlock *Next : successors(Block))
        for (BasicBlock *Later : depth_first_ext(Next, AfterCheck))
          (void)Later;
}

bool Skeleton::isAffected(const Part &Candidate) const {
  return any_of(Candidate.Blocks, [&](BasicBlock *Block) {
    return followsCheck(Block) ||
           any_of(successors(Block),
                  [&](BasicBlock *Next) { return leadsToTrap(Next); });
  });
}

/// Decided has, for each branch, the blocks that depend on it.
void Skeleton::divide(const BlockMap &Decided) {
  Scattered.clear();
  auto Scatter = [&](BasicBlock *Branch) {
    if (auto Found = Decided.find(Branch); Found != Decided.end())
      Scattered.insert(Found->second.begin(), Found->second.end());
  };
  for (BasicBlock *Block : Order)
    if (!Branches.contains(Block))
      Scatter(Block);
  for (size_t At = 0; At < Scattered.size(); ++At)
    Scatter(Scattered[At]);

  Waits.clear();
  Parts.clear();
  PartOf.clear();
  auto IsInSkeleton = [&](BasicBlock *Block) {
    return !Scattered.contains(Block) &&
           (Block->isEntryBlock() || Block == &End || waitIn(Block) ||
            Branches.contains(Block));
  };
  // The scattered blocks that touch each other, and those that lead to them.
  auto Gather = [&](BasicBlock *First) {
    BlockList Found;
    Found.insert(First);
    for (size_t At = 0; At < Found.size(); ++At) {
      for (BasicBlock *Next : successors(Found[At]))
        if (Scattered.contains(Next))
          Found.insert(Next);
      if (Scattered.contains(Found[At]))
        for (BasicBlock *Before : predecessors(Found[At]))
          if (!IsInSkeleton(Before))
            Found.insert(Before);
    }
    return Found;
  };
  for (BasicBlock *Block : Order) {
    if (IsInSkeleton(Block) && waitIn(Block))
      Waits.insert(Block);
    if (IsInSkeleton(Block) || PartOf.count(Block))
      continue;
    Part *Previous = PartOf.lookup(*pred_begin(Block));
    if (Scattered.contains(Block) ||
        any_of(predecessors(Block), [&](BasicBlock *Before) {
          return PartOf.lookup(Before) != Previous;
        }))
      Previous = nullptr;
    bool IsJoin = !Scattered.contains(Block) && !Block->getSinglePredecessor();
    if (IsJoin && !Previous)
      continue;
    BlockList Blocks = Gather(Block);
    bool HasWait = any_of(Blocks, waitIn);
    Part *Own = IsJoin || (Previous && !Previous->HasWait && !HasWait)
                    ? Previous
                    : &Parts.emplace_back();
    Own->HasWait |= HasWait;
    for (BasicBlock *Member : Blocks) {
      Own->Blocks.insert(Member);
      PartOf[Member] = Own;
    }
  }
}

/// Whether all items run I, even those that trap later.
bool Skeleton::isEarly(Instruction &I) const {
  Part *Around = PartOf.lookup(I.getParent());
  return !followsCheck(I.getParent()) && !Scattered.contains(I.getParent()) &&
         !(Around && Around->HasWait);
}

/// A field of a struct that the kernel takes by value, and does not change.
static bool readsArgument(LoadInst &Load) {
  auto *Struct = dyn_cast<Argument>(
      Load.getPointerOperand()->stripInBoundsConstantOffsets());
  if (!Struct || !Struct->hasByValAttr())
    return false;
  PointerUses Uses(*Struct);
  return !Uses.IsWritten && !Uses.Escapes;
}

static bool givesAllTheSame(Instruction &I) {
  std::optional<Collective> Call = Collective::of(I);
  return Call && Call->IsWorkGroup && Call->Form == GroupForm::Reduce;
}

bool Skeleton::canRecompute(Value *Condition) const {
  ValueSet Inputs;
  Inputs.insert(Condition);
  for (size_t At = 0; At < Inputs.size(); ++At) {
    auto *I = dyn_cast<Instruction>(Inputs[At]);
    if (isa<Argument>(Inputs[At]) && !isKernel(F))
      return false;
    if (!I || (Waits.contains(I->getParent()) && givesAllTheSame(*I)))
      continue;
    if (auto *Phi = dyn_cast<PHINode>(I)) {
      // A trapped item does not know by which edge the others leave a part.
      DenseMap<Part *, Value *> Given;
      for (auto [In, From] : zip(Phi->incoming_values(), Phi->blocks()))
        if (Part *Left = PartOf.lookup(From);
            Left && Given.try_emplace(Left, In).first->second != In)
          return false;
      if (PartOf.count(Phi->getParent()))
        return false;
    } else if (auto *Load = dyn_cast<LoadInst>(I);
               Load && !describesGroup(*I)) {
      // Without a data race, all items read the same from shared memory.
      bool IsShared = is_contained({GlobalSpace, ConstantSpace, LocalSpace},
                                   Load->getPointerAddressSpace());
      if (!Load->isSimple() ||
          !((IsShared && isEarly(*I) && queryOf(*I) == Builtin::None) ||
            readsArgument(*Load)))
        return false;
    } else if (!isArithmetic(*I) && !describesGroup(*I)) {
      return false;
    }
    Inputs.insert(I->op_begin(), I->op_end());
  }
  return true;
}

/// Null if there is none.
static BasicBlock *exitOfEachIteration(const Loop &L, const LoopInfo &Loops,
                                       const DominatorTree &Dominators) {
  SmallVector<BasicBlock *> Exits, Latches;
  L.getExitingBlocks(Exits);
  L.getLoopLatches(Latches);
  for (BasicBlock *Exit : reverse(Exits))
    if (Loops.getLoopFor(Exit) == &L && compat::isBranch(Exit->back()) &&
        all_of(Latches, [&](BasicBlock *Latch) {
          return Dominators.dominates(Exit, Latch);
        }))
      return Exit;
  return nullptr;
}

void Skeleton::chooseBranches() {
  // For the analyses, each edge to a dead end leads where a sibling does.
  SmallVector<std::tuple<Instruction *, unsigned, BasicBlock *>> Hidden;
  DenseSet<BasicBlock *> Checks;
  for (BasicBlock *Block : Order) {
    Instruction *Branch = Block->getTerminator();
    for (unsigned At = 0; At < Branch->getNumSuccessors(); ++At)
      if (isDeadEnd(Branch->getSuccessor(At))) {
        Hidden.push_back({Branch, At, Branch->getSuccessor(At)});
        Checks.insert(Block);
        Branch->setSuccessor(
            At, *find_if(successors(Block),
                         [&](BasicBlock *Next) { return !isDeadEnd(Next); }));
      }
  }
  BlockMap Deciders = findDeciders(F, PostDominatorTree(F)), Decided;
  for (BasicBlock *Block : Order)
    for (BasicBlock *Branch : Deciders.lookup(Block))
      Decided[Branch].push_back(Block);
  DominatorTree Dominators(F);
  LoopInfo Nest(Dominators);

  for (BasicBlock *Block : Order)
    if (waitIn(Block))
      Branches.set_union(Deciders.lookup(Block));
  for (size_t At = 0; At < Branches.size(); ++At)
    Branches.set_union(Deciders.lookup(Branches[At]));
  if (isIrreducible(F))
    Branches.clear();
  Branches.remove_if([&](BasicBlock *Block) {
    for (auto *L = Nest.getLoopFor(Block); L; L = L->getParentLoop())
      if (!exitOfEachIteration(*L, Nest, Dominators))
        return true;
    return Checks.contains(Block);
  });
  for (SmallVector<BasicBlock *> Unfit;; Unfit.clear()) {
    divide(Decided);
    for (BasicBlock *Block : Branches)
      if (Scattered.contains(Block) ||
          !canRecompute(Block->back().getOperand(0)))
        Unfit.push_back(Block);
    if (Unfit.empty())
      break;
    Branches.set_subtract(Unfit);
  }
  for (const llvm::Loop *L : Nest.getLoopsInPreorder())
    if (!Scattered.contains(L->getHeader()))
      Loops.push_back(
          {L->getHeader(), exitOfEachIteration(*L, Nest, Dominators)});
  for (auto [Branch, At, DeadEnd] : Hidden)
    Branch->setSuccessor(At, DeadEnd);
}

Skeleton::Skeleton(Function &F, BasicBlock &End) : F(F), End(End) {
  splitBlocks();
  findChecks();
  chooseBranches();
}

/// Changes only the divisors for which the division is undefined.
static void makeDivisorSafe(Instruction &Division) {
  IRBuilder<> B(&Division);
  Value *Divisor = Division.getOperand(1), *IsBad = B.CreateIsNull(Divisor);
  Type *Ty = Divisor->getType();
  if (is_contained({Instruction::SDiv, Instruction::SRem},
                   Division.getOpcode())) {
    Value *IsLeast = B.CreateICmpEQ(
        Division.getOperand(0),
        ConstantInt::get(Ty,
                         APInt::getSignedMinValue(Ty->getScalarSizeInBits())));
    IsBad = B.CreateOr(
        IsBad,
        B.CreateAnd(IsLeast,
                    B.CreateICmpEQ(Divisor, Constant::getAllOnesValue(Ty))));
  }
  Division.setOperand(1,
                      B.CreateSelect(IsBad, ConstantInt::get(Ty, 1), Divisor));
}

/// A trapped item computes these values although a check on which they may rely
/// has failed. So they promise nothing.
void Skeleton::recomputeConditions() {
  SetVector<Use *> Needs;
  for (BasicBlock *Block : Branches)
    Needs.insert(&Block->back().getOperandUse(0));
  DenseMap<std::pair<Value *, Instruction *>, Value *> Copies;
  std::function<Value *(Value *, Instruction *)> Recompute =
      [&](Value *V, Instruction *Before) -> Value * {
    auto *I = dyn_cast<Instruction>(V);
    if (!I || isWait(*I))
      return V;
    if (Value *Known = Copies.lookup({V, Before}))
      return Known;
    if (isa<PHINode>(I) || isEarly(*I)) {
      Copies[{V, Before}] = V;
      I->dropPoisonGeneratingFlags();
      for (Use &Operand : I->operands())
        Needs.insert(&Operand);
      return V;
    }
    Instruction *Copy = I->clone();
    Copy->dropPoisonGeneratingFlags();
    Copy->dropUBImplyingAttrsAndMetadata();
    Copy->dropPoisonGeneratingMetadata();
    for (Use &Operand : Copy->operands())
      Operand = Recompute(Operand, Before);
    IRBuilder<>(Before).Insert(Copy);
    if (Copy->isIntDivRem())
      makeDivisorSafe(*Copy);
    return Copies[{V, Before}] = Copy;
  };
  for (size_t At = 0; At < Needs.size(); ++At) {
    Use &U = *Needs[At];
    auto *By = cast<Instruction>(U.getUser());
    auto *Phi = dyn_cast<PHINode>(By);
    U = Recompute(U, Phi ? Phi->getIncomingBlock(U)->getTerminator() : By);
  }
}

} // namespace spirv_legalize
