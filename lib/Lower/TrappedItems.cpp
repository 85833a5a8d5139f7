#include "Lower/TrappedItems.h"
#include "Lower/Replace.h"
#include "Lower/WaitSlice.h"
#include "Support/Edges.h"
#include "Target/Builtins.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;

namespace spirv_legalize {

bool isTrap(const Instruction &I) {
  return intrinsicOf(I) == Intrinsic::trap ||
         intrinsicOf(I) == Intrinsic::ubsantrap;
}

namespace {

using BlockSet = df_iterator_default_set<BasicBlock *>;

class Router {
public:
  Router(Job &J, Function &F, const FunctionSet &Waiting)
      : J(J), F(F), Waiting(Waiting), B(F.getContext()) {}

  void run();

private:
  bool waits(Instruction &I) const {
    auto *Call = dyn_cast<CallInst>(&I);
    return Call &&
           (isCollective(I) || Waiting.contains(Call->getCalledFunction()));
  }
  BlockSet blocksReaching(InstructionTest IsWanted);
  void rejoinFailedChecks();
  void rejoin(BasicBlock *Check, BasicBlock *Failure, BasicBlock *Resume);
  void warnIfUnsafe(Instruction &I);
  void skipIfTrapped(Instruction *From, BasicBlock *To);
  void guardEffects(BasicBlock *Block, const DenseSet<Instruction *> &Slice);
  void repairValues();
  void promoteVariables();

  Job &J;
  Function &F;
  const FunctionSet &Waiting;
  IRBuilder<> B;
  AllocaInst *Trapped = nullptr;
  /// Where trapped items come back to the others.
  SetVector<BasicBlock *> Resumes;
};

} // namespace

BlockSet Router::blocksReaching(InstructionTest IsWanted) {
  BlockSet Found;
  for (BasicBlock &Block : F)
    if (any_of(Block, IsWanted))
      for (BasicBlock *Earlier : inverse_depth_first_ext(&Block, Found))
        (void)Earlier;
  return Found;
}

/// Gives the check its own copy of what follows its failure, ending at Resume.
void Router::rejoin(BasicBlock *Check, BasicBlock *Failure,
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
    B.CreateBr(Resume);
  }
}

void Router::rejoinFailedChecks() {
  BlockSet Returning =
      blocksReaching([](Instruction &I) { return isa<ReturnInst>(I); });
  BlockSet BeforeWait =
      blocksReaching([&](Instruction &I) { return waits(I); });
  SmallVector<BasicBlock *> Blocks(make_pointer_range(F));
  for (BasicBlock *Check : Blocks) {
    if (!Returning.count(Check)) {
      for (Instruction &I : *Check)
        if (waits(I))
          J.Diags.warning(
              &I, "every path from this operation ends in a trap",
              "an item that traps before it returns without waiting, "
              "and the others may hang or get wrong values");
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
         isSafeToSpeculativelyExecute(&I) ||
         calledBuiltin(I).starts_with("get_") ||
         calledBuiltin(I).starts_with("__spirv_BuiltIn");
}

/// I runs although the check that it may rely on has failed.
void Router::warnIfUnsafe(Instruction &I) {
  if (isHarmless(I) || isCollective(I) || I.isLifetimeStartOrEnd())
    return;
  if (isa<CallInst>(I) && !I.mayReadOrWriteMemory() && !I.mayHaveSideEffects())
    return;
  if (Value *Address = getLoadStorePointerOperand(&I)) {
    APInt Offset(
        J.Types.ModuleLayout.getIndexTypeSizeInBits(Address->getType()), 0);
    Address = Address->stripAndAccumulateConstantOffsets(J.Types.ModuleLayout,
                                                         Offset, true);
    if (isa<AllocaInst>(Address) ||
        (isa<LoadInst>(I) && isa<Argument, GlobalVariable>(Address)))
      return;
  }
  J.Diags.warning(&I,
                  "a work-item that has trapped still runs this, to reach a "
                  "barrier or a sub-group operation",
                  "it may fault or have its side effect; move it before the "
                  "check that traps");
}

void Router::skipIfTrapped(Instruction *From, BasicBlock *To) {
  BasicBlock *Head = From->getParent(), *Rest = Head->splitBasicBlock(From);
  Head->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Head);
  B.SetCurrentDebugLocation(From->getDebugLoc());
  B.CreateCondBr(B.CreateLoad(B.getInt1Ty(), Trapped), To, Rest);
  for (PHINode &Phi : To->phis())
    Phi.addIncoming(Constant::getNullValue(Phi.getType()), Head);
}

void Router::guardEffects(BasicBlock *Block,
                          const DenseSet<Instruction *> &Slice) {
  SmallVector<std::pair<Instruction *, Instruction *>> Runs;
  bool IsOpen = false;
  for (Instruction &I : *Block) {
    if (Slice.contains(&I)) {
      warnIfUnsafe(I);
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
void Router::repairValues() {
  DominatorTree Dominators(F);
  for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
    SmallVector<Use *> Broken;
    for (Use &U : I->uses())
      if (!Dominators.dominates(I, U))
        Broken.push_back(&U);
    if (Broken.empty())
      continue;
    SSAUpdater Updater;
    Updater.Initialize(I->getType(), "");
    Updater.AddAvailableValue(&F.getEntryBlock(),
                              Constant::getNullValue(I->getType()));
    Updater.AddAvailableValue(I->getParent(), I);
    for (Use *U : Broken)
      Updater.RewriteUse(*U);
  }
}

void Router::promoteVariables() {
  SmallVector<AllocaInst *> Variables;
  for (Instruction &I : F.getEntryBlock())
    if (auto *Variable = dyn_cast<AllocaInst>(&I);
        Variable && isAllocaPromotable(Variable))
      Variables.push_back(Variable);
  DominatorTree Dominators(F);
  PromoteMemToReg(Variables, Dominators);
}

void Router::run() {
  promoteVariables();
  B.SetInsertPoint(&*F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Trapped = createVariable(B, B.getInt1Ty(), Align(1));
  B.CreateStore(B.getFalse(), Trapped);
  rejoinFailedChecks();

  PostDominatorTree PostDominators(F);
  DenseSet<Instruction *> Slice =
      sliceOfWaits(F, PostDominators, [&](Instruction &I) { return waits(I); });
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
  EliminateUnreachableBlocks(F);
  repairValues();
  promoteVariables();
}

void routeTrappedItems(Job &J, Function &F, const FunctionSet &Waiting) {
  Router(J, F, Waiting).run();
}

} // namespace spirv_legalize
