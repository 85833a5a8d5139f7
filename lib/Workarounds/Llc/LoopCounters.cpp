// llc's strength reduction rewrites loop counters after the legalizer has run.
// It reads `x & 7` in a counter or a bound as an i3, and writes that back. And
// it counts up to zero, which then becomes a carry. It leaves alone a counter
// that passes through a freeze.

#include "Lower/Steps.h"
#include "Support/Analyses.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LowerMemIntrinsics.h"

using namespace llvm;

namespace spirv_legalize {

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

/// Whether an odd width is part of a value that counts with Counter, or of one
/// that such a value is compared with.
static bool meetsOddWidth(const Legality &Types, ScalarEvolution &Evolution,
                          PHINode &Counter) {
  SetVector<Value *> Counting;
  Counting.insert(&Counter);
  auto IsOdd = [&](Value *V) {
    return hasOddWidth(Types, Evolution.getSCEV(V));
  };
  for (size_t At = 0; At < Counting.size(); ++At)
    for (User *By : Counting[At]->users()) {
      if (isa<ICmpInst>(By) && any_of(By->operands(), IsOdd))
        return true;
      if (Evolution.isSCEVable(By->getType()) &&
          isCounter(Evolution.getSCEV(By)))
        Counting.insert(By);
    }
  return any_of(Counting, IsOdd);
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
      Freeze->setMetadata(CounterMark, MDNode::get(Counter.getContext(), {}));
      Counter.setIncomingValueForBlock(
          Latch, IsPointer ? B.CreateGEP(B.getInt8Ty(), Next, Freeze) : Freeze);
    }
}

static void hideCounters(Job &J, Function &F, FunctionAnalyses &Analyses,
                         bool All) {
  LoopInfo &Loops = Analyses.getResult<LoopAnalysis>(F);
  if (Loops.empty())
    return;
  auto &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  SmallVector<PHINode *> Counters;
  for (Loop *L : Loops.getLoopsInPreorder())
    for (PHINode &Phi : L->getHeader()->phis())
      if (Evolution.isSCEVable(Phi.getType()) &&
          isCounter(Evolution.getSCEV(&Phi)))
        Counters.push_back(&Phi);
  if (!All && none_of(Counters, [&](PHINode *Counter) {
        return meetsOddWidth(J.Types, Evolution, *Counter);
      }))
    return;
  for (PHINode *Counter : Counters) {
    J.markChanged(F);
    hide(*Counter, *Loops.getLoopFor(Counter->getParent()));
  }
}

/// The back end would make these loops itself, out of our reach.
static void expandMoves(Job &J) {
  TargetTransformInfo Costs(J.Types.ModuleLayout);
  for (Function &F : J.M)
    for (Instruction *I : to_vector(make_pointer_range(instructions(F))))
      if (auto *Move = dyn_cast<MemMoveInst>(I);
          Move && J.Types.isLegal(Move->getLength()->getType()) &&
          expandMemMoveAsLoop(Move, Costs)) {
        J.markRewritten(*Move);
        Move->eraseFromParent();
      }
}

void lowerLoopCounters(Job &J) {
  if (!J.Target.has(Quirk::StrengthReduction))
    return;
  // A carry is rare and stops the build of the kernel, so it is no reason to
  // change an otherwise legal module. An odd width gives wrong values.
  bool All = J.changed();
  if (All)
    expandMoves(J);
  FunctionAnalyses Analyses;
  for (Function &F : J.M)
    if (F.size() > 1) {
      hideCounters(J, F, Analyses, All);
      Analyses.clear();
    }
}

} // namespace spirv_legalize
