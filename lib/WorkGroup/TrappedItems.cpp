#include "WorkGroup/TrappedItems.h"
#include "Kernel/BuiltinCalls.h"
#include "Kernel/Replace.h"
#include "Support/Edges.h"
#include "WorkGroup/BarrierLoop.h"
#include "WorkGroup/BarrierSlice.h"
#include "WorkGroup/GroupVote.h"
#include "WorkGroup/WaitBranches.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

using BlockSet = df_iterator_default_set<BasicBlock *>;

class TrapRouter {
public:
  TrapRouter(Job &J, Function &F, const FunctionSet &Waiting, Inliner &Calls)
      : J(J), F(F), Waiting(Waiting), Calls(Calls), B(F.getContext()) {}

  bool run();

private:
  bool waits(Instruction &I) const {
    auto *Call = dyn_cast<CallInst>(&I);
    return Call &&
           (isCollective(I) || Waiting.contains(Call->getCalledFunction()));
  }
  BlockSet blocksReaching(InstructionTest IsWanted);
  void rejoinFailedChecks();
  void rejoin(BasicBlock *Check, BasicBlock *Failure, BasicBlock *Resume);
  void makeSafeOrWarn(Instruction &I);
  void skipIfTrapped(Instruction *From, BasicBlock *To);
  void guardEffects(BasicBlock *Block, const DenseSet<Instruction *> &Slice);
  void repairValues();
  SmallVector<BasicBlock *> riskyBranches(const WaitBranches &Branches);
  BasicBlock *findParting(const WaitBranches &Branches);
  bool isForBarrierLoop();
  void planVotes();
  void addVotes();
  DenseSet<Instruction *> findSlice();
  void warn(Instruction &I, StringRef Message, StringRef Hint);

  Job &J;
  Function &F;
  const FunctionSet &Waiting;
  Inliner &Calls;
  IRBuilder<> B;
  AllocaInst *Trapped = nullptr;
  /// Where trapped items come back to the others.
  SetVector<BasicBlock *> Resumes;
  SmallVector<Instruction *> Rejoins;
  /// Each with its scope, and whether the vote is for its first successor.
  MapVector<Instruction *, std::pair<GroupScope, bool>> Votes;
  /// A wait from which no path returns.
  Instruction *LastWait = nullptr;
  bool HasWarned = false;
};

} // namespace

/// The first place is enough to show that the kernel has the problem.
void TrapRouter::warn(Instruction &I, StringRef Message, StringRef Hint) {
  if (!isCopyOfKernel(F) && !std::exchange(HasWarned, true))
    J.Diags.warning(&I, Message, Hint);
}

BlockSet TrapRouter::blocksReaching(InstructionTest IsWanted) {
  BlockSet Found;
  for (BasicBlock &Block : F)
    if (any_of(Block, IsWanted))
      for (BasicBlock *Earlier : inverse_depth_first_ext(&Block, Found))
        (void)Earlier;
  return Found;
}

/// Gives the check its own copy of what follows its failure, ending at Resume.
void TrapRouter::rejoin(BasicBlock *Check, BasicBlock *Failure,
                        BasicBlock *Resume) {
  ValueToValueMapTy Copies;
  SmallVector<BasicBlock *> Region;
  for (BasicBlock *Block : depth_first(Failure)) {
    Region.push_back(CloneBasicBlock(Block, Copies, "", &F));
    Copies[Block] = Region.back();
  }
  remapInstructionsInBlocks(Region, Copies);
  Check->getTerminator()->replaceSuccessorWith(Failure, Region[0]);
  for (PHINode &Phi : Failure->phis())
    Phi.removeIncomingValueIf(
        [&](unsigned Edge) { return Phi.getIncomingBlock(Edge) == Check; },
        false);
  for (BasicBlock *Block : Region) {
    for (PHINode &Phi : Block->phis())
      Phi.removeIncomingValueIf([&](unsigned Edge) {
        return !is_contained(predecessors(Block), Phi.getIncomingBlock(Edge));
      });
    if (!isa<UnreachableInst>(Block->getTerminator()))
      continue;
    Block->getTerminator()->eraseFromParent();
    if (!Block->empty() && isTrap(Block->back()))
      Block->back().eraseFromParent();
    B.SetInsertPoint(Block);
    B.CreateStore(B.getTrue(), Trapped);
    Rejoins.push_back(B.CreateBr(Resume));
  }
}

void TrapRouter::rejoinFailedChecks() {
  BlockSet Returning =
      blocksReaching([](Instruction &I) { return isa<ReturnInst>(I); });
  BlockSet BeforeWait =
      blocksReaching([&](Instruction &I) { return waits(I); });
  SmallVector<BasicBlock *> Blocks(make_pointer_range(F));
  for (BasicBlock *Check : Blocks) {
    if (!Returning.count(Check)) {
      for (Instruction &I : *Check)
        if (!LastWait && waits(I))
          LastWait = &I;
      continue;
    }
    SmallSetVector<BasicBlock *, 2> Failures;
    BasicBlock *Success = nullptr;
    for (BasicBlock *Next : successors(Check)) {
      if (!Returning.count(Next) && !BeforeWait.count(Next))
        Failures.insert(Next);
      else if (Returning.count(Next) && BeforeWait.count(Next))
        Success = Next;
    }
    if (Failures.empty() || !Success)
      continue;
    Resumes.insert(mergeEdges(Check, Success));
    for (BasicBlock *Failure : Failures)
      rejoin(Check, Failure, Resumes.back());
  }
  EliminateUnreachableBlocks(F);
}

static bool isHarmless(Instruction &I) {
  return isa<PHINode, AllocaInst, DbgInfoIntrinsic>(I) || I.isTerminator() ||
         isSafeToSpeculativelyExecute(&I) || queryOf(I) != Builtin::None;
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

/// I runs although the check that it may rely on has failed.
void TrapRouter::makeSafeOrWarn(Instruction &I) {
  // Its promises may have rested on the check too.
  I.dropPoisonGeneratingFlags();
  I.dropPoisonGeneratingMetadata();
  if (isHarmless(I) || isCollective(I) || I.isLifetimeStartOrEnd())
    return;
  if (I.isIntDivRem())
    return makeDivisorSafe(I);
  if (isa<CallInst>(I) && !I.mayReadOrWriteMemory() && !I.mayHaveSideEffects())
    return;
  auto IsAtFixedPlace = [&](Value *Address, bool Writes) {
    const DataLayout &DL = J.Types.ModuleLayout;
    APInt Offset(DL.getIndexTypeSizeInBits(Address->getType()), 0);
    Address = Address->stripAndAccumulateConstantOffsets(DL, Offset, true);
    return isa<AllocaInst>(Address) ||
           (!Writes && isa<Argument, GlobalVariable>(Address));
  };
  if (Value *Address = getLoadStorePointerOperand(&I);
      Address && IsAtFixedPlace(Address, isa<StoreInst>(I)))
    return;
  if (auto *Op = dyn_cast<MemIntrinsic>(&I);
      Op && isa<Constant>(Op->getLength()) &&
      IsAtFixedPlace(Op->getRawDest(), true) &&
      (isa<MemSetInst>(Op) || IsAtFixedPlace(Op->getArgOperand(1), false)))
    return;
  warn(I,
       "a work-item that has trapped still runs this, to reach a "
       "barrier or a sub-group operation",
       "it may fault or have its side effect; move it before the "
       "check that traps");
}

void TrapRouter::skipIfTrapped(Instruction *From, BasicBlock *To) {
  BasicBlock *Head = From->getParent(), *Rest = Head->splitBasicBlock(From);
  Head->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Head);
  B.SetCurrentDebugLocation(From->getDebugLoc());
  B.CreateCondBr(B.CreateLoad(B.getInt1Ty(), Trapped), To, Rest);
  for (PHINode &Phi : To->phis())
    Phi.addIncoming(Constant::getNullValue(Phi.getType()), Head);
}

void TrapRouter::guardEffects(BasicBlock *Block,
                              const DenseSet<Instruction *> &Slice) {
  SmallVector<std::pair<Instruction *, Instruction *>> Runs;
  bool IsOpen = false;
  for (Instruction &I : *Block) {
    if (Slice.contains(&I)) {
      makeSafeOrWarn(I);
      IsOpen = false;
    } else if (!isHarmless(I) && getLoadStorePointerOperand(&I) != Trapped) {
      if (!std::exchange(IsOpen, true))
        Runs.push_back({&I, nullptr});
      Runs.back().second = &I;
    }
  }
  for (auto [First, Last] : Runs)
    skipIfTrapped(First,
                  Last->getParent()->splitBasicBlock(Last->getNextNode()));
}

/// What a trapped item skipped is zero, or left from an earlier iteration.
void TrapRouter::repairValues() {
  DominatorTree Dominators(F);
  for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
    SmallVector<Use *> Broken;
    for (Use &U : I->uses())
      if (!Dominators.dominates(I, U))
        Broken.push_back(&U);
    if (Broken.empty())
      continue;
    // The search for each use ends here, not at the entry.
    BasicBlock *Fork = I->getParent();
    for (Use *U : Broken) {
      auto *By = cast<Instruction>(U->getUser());
      auto *Phi = dyn_cast<PHINode>(By);
      Fork = Dominators.findNearestCommonDominator(
          Fork, Phi ? Phi->getIncomingBlock(*U) : By->getParent());
    }
    SSAUpdater Updater;
    Updater.Initialize(I->getType(), "");
    Updater.AddAvailableValue(Fork, Constant::getNullValue(I->getType()));
    Updater.AddAvailableValue(I->getParent(), I);
    for (Use *U : Broken)
      Updater.RewriteUse(*U);
  }
}

/// Of a call that decides the way, a trapped item is to run only the part that
/// does, so such calls are inlined.
DenseSet<Instruction *> TrapRouter::findSlice() {
  for (;;) {
    DenseSet<Instruction *> Slice = sliceOfBarriers(
        F, PostDominatorTree(F), [&](Instruction &I) { return waits(I); },
        [&](Instruction &I) { return Votes.count(&I); });
    BlockSet AfterCheck;
    SmallPtrSet<CallBase *, 4> Deciding;
    for (BasicBlock *Resume : Resumes)
      for (BasicBlock *Block : depth_first_ext(Resume, AfterCheck))
        for (Instruction &I : *Block)
          if (isa<CallInst>(I) && Slice.contains(&I))
            Deciding.insert(cast<CallInst>(&I));
    if (!Calls.inlineOnce(
            F, [&](CallBase &Call) { return Deciding.contains(&Call); }))
      return Slice;
    promoteAllocas(F, [&](AllocaInst &Alloca) { return &Alloca != Trapped; });
  }
}

SmallVector<BasicBlock *>
TrapRouter::riskyBranches(const WaitBranches &Branches) {
  SmallVector<BasicBlock *> Risky;
  BlockSet AfterCheck;
  for (BasicBlock *Resume : Resumes)
    for (BasicBlock *Block : depth_first_ext(Resume, AfterCheck))
      if (Branches.decidesWait(*Block) && !Branches.needsNoCheck(*Block))
        Risky.push_back(Block);
  return Risky;
}

/// A branch before a check that parts items which later wait together.
BasicBlock *TrapRouter::findParting(const WaitBranches &Branches) {
  BlockSet BeforeCheck;
  for (Instruction *Rejoin : Rejoins)
    for (BasicBlock *Block :
         inverse_depth_first_ext(Rejoin->getParent(), BeforeCheck))
      if (Branches.partsItemsBeforeWait(*Block))
        return Block;
  return nullptr;
}

bool TrapRouter::isForBarrierLoop() {
  auto Waits = [&](Instruction &I) { return waits(I); };
  if (!isKernel(F) ||
      !all_of(make_filter_range(instructions(F), Waits), isPlainBarrier))
    return false;
  WaitBranches Branches(J, F, Waits);
  return LastWait || !riskyBranches(Branches).empty() || findParting(Branches);
}

void TrapRouter::planVotes() {
  WaitBranches Branches(J, F, [&](Instruction &I) { return waits(I); });
  if (BasicBlock *Block = findParting(Branches))
    warn(*Block->getTerminator(),
         "work-items that part at this branch wait together later, and one of "
         "them may trap in between",
         "it may then wait where the others do not; move the check that traps "
         "before the branch");
  for (BasicBlock *Block : riskyBranches(Branches)) {
    if (std::optional<GroupScope> Scope = Branches.scopeOfVote(*Block))
      Votes[Block->getTerminator()] = {*Scope, Branches.staysInLoop(*Block, 0)};
    else
      warn(*Block->getTerminator(),
           "a work-item that has trapped takes this branch by its own values, "
           "to reach a barrier or a sub-group operation",
           "if the check guards those values, the others may hang; move the "
           "branch before the check that traps");
  }
}

/// A trapped item goes where a healthy one does. If there is none, it leaves
/// the loop.
void TrapRouter::addVotes() {
  std::optional<GroupVote> Group;
  for (auto [Branch, Vote] : Votes) {
    auto [Scope, IsForFirst] = Vote;
    if (Scope == GroupScope::WorkGroup && !Group)
      Group.emplace(J, F);
    B.SetInsertPoint(Branch);
    Value *HasTrapped = B.CreateLoad(B.getInt1Ty(), Trapped),
          *Own = Branch->getOperand(0);
    Value *Goes = B.CreateSelect(HasTrapped, B.getFalse(),
                                 IsForFirst ? Own : B.CreateNot(Own));
    Goes = Scope == GroupScope::WorkGroup
               ? Group->any(B, Goes)
               : B.CreateIsNotNull(
                     callBuiltin(B, Builtin::GroupAny, B.getInt32Ty(),
                                 B.CreateZExt(Goes, B.getInt32Ty()), "s"));
    Branch->setOperand(
        0,
        B.CreateSelect(HasTrapped, IsForFirst ? Goes : B.CreateNot(Goes), Own));
  }
}

bool TrapRouter::run() {
  promoteAllocas(F, [](AllocaInst &) { return true; });
  B.SetInsertPoint(&*F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Trapped = createAlloca(B, B.getInt1Ty(), Align(1));
  B.CreateStore(B.getFalse(), Trapped);
  rejoinFailedChecks();

  if (isForBarrierLoop()) {
    for (Instruction *Rejoin : Rejoins) {
      IRBuilder<>(Rejoin).CreateRetVoid();
      Rejoin->eraseFromParent();
    }
    return false;
  }
  if (LastWait)
    warn(*LastWait, "every path from this operation ends in a trap",
         "an item that traps before it returns without waiting, and the others "
         "may hang or get wrong values");
  planVotes();
  DenseSet<Instruction *> Slice = findSlice();
  PostDominatorTree PostDominators(F);
  // A trapped item takes no branch that does not matter: it goes to where the
  // arms meet, or to the end if they never do.
  SetVector<BasicBlock *> Visited = Resumes;
  SmallVector<std::pair<Instruction *, BasicBlock *>> Jumps;
  for (size_t At = 0; At < Visited.size(); ++At) {
    BasicBlock *Block = Visited[At];
    Instruction *Branch = Block->getTerminator();
    if (Branch->getNumSuccessors() < 2 || Slice.contains(Branch)) {
      Visited.insert(succ_begin(Block), succ_end(Block));
      continue;
    }
    BasicBlock *Meeting = PostDominators[Block]->getIDom()->getBlock();
    Jumps.push_back({Branch, Meeting});
    if (Meeting)
      Visited.insert(Meeting);
  }

  for (BasicBlock *Block : Visited)
    guardEffects(Block, Slice);
  BasicBlock *End = BasicBlock::Create(F.getContext(), "", &F);
  B.SetInsertPoint(End);
  createDefaultReturn(B);
  for (auto [Branch, Meeting] : Jumps)
    skipIfTrapped(Branch, Meeting ? Meeting : End);
  addVotes();
  EliminateUnreachableBlocks(F);
  repairValues();
  promoteAllocas(F, [](AllocaInst &) { return true; });
  return true;
}

bool routeTrappedItems(Job &J, Function &F, const FunctionSet &Waiting,
                       Inliner &Calls) {
  return TrapRouter(J, F, Waiting, Calls).run();
}

} // namespace spirv_legalize
