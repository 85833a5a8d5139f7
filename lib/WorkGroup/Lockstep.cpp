#include "WorkGroup/Lockstep.h"
#include "Kernel/BuiltinCalls.h"
#include "Kernel/Marks.h"
#include "Kernel/Replace.h"
#include "Support/Functions.h"
#include "WorkGroup/GroupVote.h"
#include "WorkGroup/LockstepOrder.h"
#include "WorkGroup/SkippedValues.h"
#include "WorkGroup/Waits.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace spirv_legalize {

/// A nest of loops with more iterations stops once all items have trapped.
constexpr uint64_t MaxIdleIterations = 1 << 16;

namespace {

class Lockstep {
public:
  Lockstep(Job &J, Function &F, AllocaInst &Cause, BasicBlock &End);
  void run();

private:
  /// The waits that a trapped item could miss.
  SmallVector<Instruction *> endangeredWaits() const;
  BasicBlock *newBlock() {
    return BasicBlock::Create(F.getContext(), "", &F, &End);
  }
  Value *isHealthy() {
    return B.CreateIsNull(B.CreateLoad(B.getInt32Ty(), &Cause));
  }
  Value *loadNext() { return B.CreateLoad(B.getInt32Ty(), Next); }
  /// 0 for a block outside of the current part.
  ConstantInt *numberOf(BasicBlock *Block) {
    return B.getInt32(Numbers.lookup(Block));
  }
  void lowerPart(const BlockList &Blocks);
  void lowerRun(const BlockList &Blocks, const BlockList &Entries);
  void lowerWait(BasicBlock *Block);
  void makeCauseVary(Instruction &Before);
  void leadFailuresTo(const BlockList &Blocks, BasicBlock *After);
  void endIdleLoops();

  Job &J;
  Function &F;
  AllocaInst &Cause;
  BasicBlock &End;
  IRBuilder<> B;
  Skeleton Bones;
  SkippedValues Values;
  GroupVote Vote;
  Value *VaryingZero = nullptr;
  /// For the current part: the number of the block that the item runs next, and
  /// the numbers of all blocks, in the order of the visits.
  AllocaInst *Next = nullptr;
  DenseMap<BasicBlock *, unsigned> Numbers;
};

} // namespace

/// Only some sub-groups may call a function that waits for no others. In a
/// kernel the whole work-group votes, because pocl runs its sub-groups as one.
static MemoryScope scopeOfVotes(Function &F) {
  return isKernel(F) || any_of(instructions(F), isWorkGroupWait) ? Workgroup
                                                                 : Subgroup;
}

Lockstep::Lockstep(Job &J, Function &F, AllocaInst &Cause, BasicBlock &End)
    : J(J), F(F), Cause(Cause), End(End), B(F.getContext()), Bones(F, End),
      Values(F), Vote(F, scopeOfVotes(F)) {}

SmallVector<Instruction *> Lockstep::endangeredWaits() const {
  SmallVector<Instruction *> Waits;
  for (BasicBlock *Block : Bones.Waits)
    if (Bones.followsCheck(Block))
      Waits.push_back(waitIn(Block));
  for (const Skeleton::Part &Part : Bones.Parts)
    if (Part.HasWait && Bones.isAffected(Part))
      for (BasicBlock *Block : make_filter_range(Part.Blocks, waitIn))
        Waits.push_back(waitIn(Block));
  return Waits;
}

static void replaceTrap(Instruction &Trap, BasicBlock *To) {
  Trap.getNextNode()->eraseFromParent();
  IRBuilder<>(Trap.getParent()).CreateBr(To);
  Trap.eraseFromParent();
}

/// pocl may take a variable for uniform if it only ever gets constants. So the
/// number gets a zero that is computed from the item's id, which is not
/// negative.
void Lockstep::makeCauseVary(Instruction &Before) {
  IRBuilder<> Here(&Before);
  if (!VaryingZero) {
    IRBuilder<> Top(F.getEntryBlock().getTerminator());
    unsigned Bits = J.Types.indexType()->getBitWidth();
    Value *Id =
        callBuiltin(Top, Bits == 64 ? Builtin::GlobalId : Builtin::LocalId,
                    J.Types.indexType(), Top.getInt32(0));
    VaryingZero = Top.CreateTrunc(
        Top.CreateAnd(Top.CreateAShr(Id, Bits - 1), Id), Top.getInt32Ty());
  }
  Here.CreateStore(
      Here.CreateXor(Here.CreateLoad(Here.getInt32Ty(), &Cause), VaryingZero),
      &Cause);
}

/// Other checks may share the code that leads to a trap, so these blocks get a
/// copy of their own.
void Lockstep::leadFailuresTo(const BlockList &Blocks, BasicBlock *After) {
  ValueToValueMapTy Copies;
  SmallVector<BasicBlock *> Region;
  df_iterator_default_set<BasicBlock *> Seen;
  for (BasicBlock *Check : Blocks)
    for (BasicBlock *Failure : to_vector(successors(Check))) {
      if (!Bones.leadsToTrap(Failure))
        continue;
      for (BasicBlock *Block : depth_first_ext(Failure, Seen)) {
        Region.push_back(CloneBasicBlock(Block, Copies, "", &F));
        Copies[Block] = Region.back();
      }
      Check->getTerminator()->replaceSuccessorWith(
          Failure, cast<BasicBlock>(Copies[Failure]));
    }
  remapInstructionsInBlocks(Region, Copies);
  for (BasicBlock *Block : Region)
    if (Instruction *Trap = Block->back().getPrevNode();
        Trap && isTrap(*Trap)) {
      IRBuilder<>(Trap).CreateStore(B.getInt32(0), Next);
      if (J.Target.suffers(Fault::ParallelRegions))
        makeCauseVary(*Trap);
      replaceTrap(*Trap, After);
    }
}

void Lockstep::lowerRun(const BlockList &Blocks, const BlockList &Entries) {
  BasicBlock *After = newBlock();
  auto Own = to_vector(make_filter_range(
      Blocks, [&](BasicBlock *Block) { return Entries.contains(Block); }));
  for (auto [At, Entry] : enumerate(Own)) {
    BasicBlock *Otherwise = At + 1 < Own.size() ? newBlock() : After;
    B.CreateCondBr(B.CreateICmpEQ(loadNext(), numberOf(Entry)), Entry,
                   Otherwise);
    B.SetInsertPoint(Otherwise);
  }
  for (BasicBlock *Block : Blocks)
    for (BasicBlock *To :
         SmallSetVector<BasicBlock *, 2>(succ_begin(Block), succ_end(Block))) {
      if (Blocks.contains(To) || Bones.isDeadEnd(To))
        continue;
      IRBuilder<> Edge(newBlock());
      Edge.CreateStore(numberOf(To), Next);
      Edge.CreateBr(After);
      Block->getTerminator()->replaceSuccessorWith(To, Edge.GetInsertBlock());
    }
  leadFailuresTo(Blocks, After);
}

void Lockstep::lowerWait(BasicBlock *Block) {
  F.setMetadata(LockstepMark, MDNode::get(F.getContext(), {}));
  Instruction *Wait = waitIn(Block);
  Value *Old = loadNext(), *IsActive = B.CreateICmpEQ(Old, numberOf(Block));
  B.CreateBr(Block);
  allowIdling(*Wait, IsActive);
  ConstantInt *Following = numberOf(Block->getSingleSuccessor());
  Block->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Block);
  B.CreateStore(B.CreateSelect(IsActive, Following, Old), Next);
}

void Lockstep::lowerPart(const BlockList &Blocks) {
  SmallVector<Visit, 0> Visits = orderForLockstep(Blocks);
  Numbers.clear();
  BlockList Entries, Leaving;
  SmallSetVector<std::pair<BasicBlock *, BasicBlock *>, 2> Arrivals;
  BasicBlock *Exit = nullptr;
  for (const Visit &Step : Visits)
    for (BasicBlock *Block : Step.Blocks) {
      Numbers.try_emplace(Block, Numbers.size() + 1);
      for (BasicBlock *Before : predecessors(Block)) {
        if (!Step.Blocks.contains(Before))
          Entries.insert(Block);
        if (!Blocks.contains(Before))
          Arrivals.insert({Before, Block});
      }
      for (BasicBlock *To : successors(Block))
        if (!Blocks.contains(To) && !Bones.isDeadEnd(To)) {
          assert((!Exit || Exit == To) && "a part has one exit");
          Exit = To;
          Leaving.insert(Block);
        }
    }
  assert(Exit && "each block that is no dead end leads to the end");
  BasicBlock *Out = SplitBlockPredecessors(Exit, Leaving.getArrayRef(), "");
  Values.demotePhis(*Out);
  // The result of a wait is kept only by the items that were active in it.
  for (BasicBlock *Block : Blocks)
    if (Instruction *Wait = waitIn(Block); Wait && !Wait->use_empty()) {
      PHINode *Kept = IRBuilder<>(&Block->getSingleSuccessor()->front())
                          .CreatePHI(Wait->getType(), 1);
      Wait->replaceAllUsesWith(Kept);
      Kept->addIncoming(Wait, Block);
    }
  for (BasicBlock *Entry : Entries)
    Values.demotePhis(*Entry);

  BasicBlock *Start = newBlock();
  B.SetInsertPoint(Start);
  Next = createAlloca(B, B.getInt32Ty(), Align(4));
  for (auto [From, To] : Arrivals) {
    B.SetInsertPoint(newBlock());
    From->getTerminator()->replaceSuccessorWith(To, B.GetInsertBlock());
    B.CreateStore(B.CreateSelect(isHealthy(), numberOf(To), B.getInt32(0)),
                  Next);
    B.CreateBr(Start);
  }
  B.SetInsertPoint(Start);
  struct OpenLoop {
    BasicBlock *Before, *Header;
    unsigned First;
  };
  SmallVector<OpenLoop> Open;
  unsigned Visited = 0;
  for (const Visit &Step : Visits) {
    Visited += Step.Blocks.size();
    if (Step.Kind == Visit::Run) {
      lowerRun(Step.Blocks, Entries);
    } else if (Step.Kind == Visit::Wait) {
      lowerWait(Step.Blocks[0]);
    } else if (Step.Kind == Visit::LoopStart) {
      Open.push_back({B.GetInsertBlock(), newBlock(), Visited + 1});
      B.CreateBr(Open.back().Header);
      B.SetInsertPoint(Open.back().Header);
    } else {
      auto [Before, Header, First] = Open.pop_back_val();
      BasicBlock *After = newBlock();
      Value *IsInside =
          B.CreateICmpULE(B.CreateSub(loadNext(), B.getInt32(First)),
                          B.getInt32(Visited - First));
      Instruction *Latch = B.CreateCondBr(IsInside, Header, After);
      B.SetInsertPoint(Latch);
      Latch->setOperand(0, Vote.any(B, IsInside));
      Values.keepThroughLoop(Before, After);
      B.SetInsertPoint(After);
    }
  }
  B.CreateBr(Out);
}

/// A check may be all that bounds a loop of the skeleton, so the items also
/// leave it when none of them is healthy.
void Lockstep::endIdleLoops() {
  FunctionAnalysisManager &Analyses = J.freshAnalyses();
  LoopInfo &Nest = Analyses.getResult<LoopAnalysis>(F);
  DominatorTree &Dominators = Analyses.getResult<DominatorTreeAnalysis>(F);
  ScalarEvolution &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  DenseMap<const Loop *, uint64_t> IdleIterations;
  struct Exit {
    Instruction *Branch, *Barrier;
    bool StaysIfTrue;
  };
  SmallVector<Exit> Exits;
  for (auto [Header, Exiting] : Bones.Loops) {
    Loop *L = Nest.getLoopFor(Header);
    uint64_t Count =
        Evolution.getSmallConstantMaxTripCount(L) *
        std::max<uint64_t>(IdleIterations.lookup(L->getParentLoop()), 1);
    if (Count && Count <= MaxIdleIterations)
      IdleIterations[L] = Count;
    if (IdleIterations.contains(L) || !Bones.followsCheck(Header))
      continue;
    Instruction *Branch = Exiting->getTerminator(), *Barrier = nullptr;
    for (BasicBlock *Block : Bones.Waits)
      if (Nest.getLoopFor(Block) == L && Dominators.dominates(Block, Exiting))
        for (Instruction &I : make_filter_range(*Block, GroupVote::canShare))
          Barrier = &I;
    Exits.push_back({Branch, Barrier, L->contains(Branch->getSuccessor(0))});
  }
  for (auto [Branch, Barrier, StaysIfTrue] : Exits) {
    B.SetInsertPoint(Barrier ? Barrier : Branch);
    Value *IsAnyHealthy =
        Barrier ? Vote.anyAt(*Barrier, isHealthy()) : Vote.any(B, isHealthy());
    B.SetInsertPoint(Branch);
    Value *Own = Branch->getOperand(0);
    Branch->setOperand(0, StaysIfTrue
                              ? B.CreateAnd(Own, IsAnyHealthy)
                              : B.CreateOr(Own, B.CreateNot(IsAnyHealthy)));
  }
}

/// Whether a trapped item may as well run the block.
static bool isHarmless(BasicBlock *Block) {
  return Block->getSingleSuccessor() &&
         all_of(drop_end(*Block), [](Instruction &I) {
           return queryOf(I) != Builtin::None ||
                  (!isa<LoadInst>(I) && isSafeToSpeculativelyExecute(&I));
         });
}

void Lockstep::run() {
  SmallVector<Instruction *> Waits = endangeredWaits();
  bool IsRefused = false;
  for (Instruction *Wait : Waits)
    if (Verdict Found = refusalOfIdling(*Wait)) {
      J.Diags.error(Wait, *Found);
      IsRefused = true;
    }
  if (Waits.empty() || IsRefused)
    return;

  for (BasicBlock &Block : F)
    if (Bones.isDeadEnd(&Block))
      Values.demotePhis(Block);
  for (const Skeleton::Part &Part : Bones.Parts)
    if (Bones.isAffected(Part) && !all_of(Part.Blocks, isHarmless))
      lowerPart(Part.Blocks);
  Bones.recomputeConditions();
  for (Instruction *Wait : Waits)
    if (Bones.Waits.contains(Wait->getParent())) {
      B.SetInsertPoint(Wait);
      allowIdling(*Wait, isHealthy());
    }
  EliminateUnreachableBlocks(F);
  Values.repair();
  promoteAllocas(F, [&](AllocaInst &Slot) {
    return &Slot != &Cause && &Slot != Vote.variable();
  });
  endIdleLoops();
}

void leadTrapsToEnd(Job &J, Function &F, AllocaInst &Cause, BasicBlock &End) {
  if (any_of(instructions(F), isWait)) {
    promoteAllocas(F, [&](AllocaInst &Slot) {
      return &Slot != &Cause && none_of(End, [&](Instruction &I) {
        return getLoadStorePointerOperand(&I) == &Slot;
      });
    });
    Lockstep(J, F, Cause, End).run();
  }
  for (BasicBlock &Block : F)
    if (Instruction *Trap = Block.back().getPrevNode(); Trap && isTrap(*Trap))
      replaceTrap(*Trap, &End);
}

} // namespace spirv_legalize
