// llc's strength reduction rewrites loop counters after the legalizer has run.
// It reads `x & 7` in a counter or a bound as an i3, and writes that back. And
// it counts up to zero, which then becomes a carry. It leaves alone a counter
// that passes through a freeze.

#include "Kernel/BlockOperations.h"
#include "Kernel/Marks.h"
#include "Kernel/Replace.h"
#include "Support/Edges.h"
#include "Target/Steps.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace spirv_legalize {

/// Scalar evolution recurses from phi to phi, and would run out of stack.
constexpr size_t MaxAnalyzedPhis = 512;

/// Whether strength reduction would rewrite the expression.
static bool isCounter(const SCEV *Expression) {
  return isa<SCEVAddRecExpr>(Expression) ||
         (isa<SCEVAddExpr>(Expression) &&
          any_of(Expression->operands(), isCounter));
}

static bool hasOddWidth(const Legality &Types, const SCEV *Expression) {
  return SCEVExprContains(Expression, [&](const SCEV *Part) {
    return !Types.isNative(Part->getType()) ||
           (Part->getType()->isIntegerTy(1) && !isa<SCEVUnknown>(Part));
  });
}

/// Whether a value that counts with Counter has an odd width in it, meets one
/// in a compare, or is compared in a way that may become a test for a carry.
static bool isAtRisk(const Legality &Types, ScalarEvolution &Evolution,
                     PHINode &Counter) {
  SetVector<Value *> Counting;
  Counting.insert(&Counter);
  auto IsOdd = [&](Value *V) {
    return hasOddWidth(Types, Evolution.getSCEV(V));
  };
  for (size_t At = 0; At < Counting.size(); ++At)
    for (User *By : Counting[At]->users()) {
      if (auto *Test = dyn_cast<ICmpInst>(By);
          Test && (!Test->isSigned() || any_of(By->operands(), IsOdd)))
        return true;
      if (Evolution.isSCEVable(By->getType()) &&
          isCounter(Evolution.getSCEV(By)))
        Counting.insert(By);
    }
  return any_of(Counting, IsOdd);
}

static bool isHidden(PHINode &Phi) {
  return any_of(Phi.incoming_values(), [](Value *Next) {
    if (auto *Address = dyn_cast<GetElementPtrInst>(Next))
      Next = Address->getOperand(Address->getNumOperands() - 1);
    return isa<FreezeInst>(Next) &&
           cast<FreezeInst>(Next)->getMetadata(OpaqueMark);
  });
}

static void hide(PHINode &Counter, const Loop &L) {
  for (BasicBlock *Latch : SmallSetVector<BasicBlock *, 2>(
           Counter.block_begin(), Counter.block_end()))
    if (L.contains(Latch)) {
      IRBuilder<> B(Latch->getTerminator());
      Value *Next = Counter.getIncomingValueForBlock(Latch);
      // A frozen pointer would lose its pointee type, so it moves by a frozen
      // zero.
      bool IsPointer = Next->getType()->isPointerTy();
      auto *Freeze = B.Insert(new FreezeInst(IsPointer ? B.getInt32(0) : Next));
      Freeze->setMetadata(OpaqueMark, MDNode::get(Counter.getContext(), {}));
      Counter.setIncomingValueForBlock(
          Latch, IsPointer ? B.CreateGEP(B.getInt8Ty(), Next, Freeze) : Freeze);
    }
}

static void hideCounters(Job &J, Function &F) {
  FunctionAnalysisManager &Analyses = J.freshAnalyses();
  LoopInfo &Loops = Analyses.getResult<LoopAnalysis>(F);
  auto &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  SmallVector<PHINode *> Counters;
  for (Loop *L : Loops.getLoopsInPreorder())
    for (PHINode &Phi : L->getHeader()->phis())
      if (Evolution.isSCEVable(Phi.getType()) && !isHidden(Phi))
        Counters.push_back(&Phi);
  if (Counters.size() <= MaxAnalyzedPhis) {
    erase_if(Counters,
             [&](PHINode *Phi) { return !isCounter(Evolution.getSCEV(Phi)); });
    if (none_of(Counters, [&](PHINode *Counter) {
          return isAtRisk(J.Types, Evolution, *Counter);
        }))
      return;
  }
  for (PHINode *Counter : Counters) {
    J.markChanged(F);
    hide(*Counter, *Loops.getLoopFor(Counter->getParent()));
  }
}

/// The back end would make these loops itself, out of our reach.
static void expandMoves(Job &J) {
  replaceInstructions(
      J,
      [&](Instruction &I) {
        return isa<MemMoveInst>(I) &&
               J.Types.isLegal(I.getOperand(2)->getType());
      },
      [&](LimbBuilder &, Instruction &I) -> Value * {
        unmixMove(cast<MemMoveInst>(I));
        if (isa<MemCpyInst>(I))
          return &I;
        expandMove(J, cast<MemMoveInst>(I));
        return nullptr;
      });
}

void hideLoopCounters(Job &J) {
  expandMoves(J);
  for (Function &F : J.M)
    if (hasCycle(F))
      hideCounters(J, F);
}

} // namespace spirv_legalize
