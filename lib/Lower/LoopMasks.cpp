// llc's loop strength reduction reads `x & 7` as an extended i3. Where that is
// part of a loop's counter or bound, it writes the i3 back into the code, after
// the legalizer has run. A mask that it cannot see is safe.

#include "Lower/Steps.h"
#include "Support/Analyses.h"
#include "Support/Functions.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"

using namespace llvm;

namespace spirv_legalize {

/// Whether strength reduction would rewrite the expression.
static bool isCounter(const SCEV *Expression) {
  return isa<SCEVAddRecExpr>(Expression) ||
         (isa<SCEVAddExpr>(Expression) &&
          any_of(Expression->operands(), isCounter));
}

/// The counters of all loops, and what they are compared with.
static SetVector<Value *> countersAndBounds(LoopInfo &Loops,
                                            ScalarEvolution &Evolution) {
  auto Counts = [&](Value *V) {
    return Evolution.isSCEVable(V->getType()) &&
           isCounter(Evolution.getSCEV(V));
  };
  SetVector<Value *> Found;
  for (Loop *L : Loops.getLoopsInPreorder())
    for (PHINode &Phi : L->getHeader()->phis())
      if (Counts(&Phi))
        Found.insert(&Phi);
  SmallVector<Value *> Bounds;
  for (size_t At = 0; At < Found.size(); ++At)
    for (User *By : Found[At]->users()) {
      if (isa<ICmpInst>(By))
        append_range(Bounds, By->operands());
      else if (Counts(By))
        Found.insert(By);
    }
  Found.insert(Bounds.begin(), Bounds.end());
  return Found;
}

static SmallVector<Instruction *>
findMasks(const Legality &Types, LoopInfo &Loops, ScalarEvolution &Evolution) {
  auto HasOddWidth = [&](const SCEV *Part) {
    return !Types.isNative(Part->getType()) ||
           (Part->getType()->isIntegerTy(1) && !isa<SCEVUnknown>(Part));
  };
  SetVector<Value *> Work = countersAndBounds(Loops, Evolution);
  SmallVector<Instruction *> Masks;
  for (size_t At = 0; At < Work.size(); ++At) {
    auto *I = dyn_cast<Instruction>(Work[At]);
    if (!I || !Evolution.isSCEVable(I->getType()) ||
        !SCEVExprContains(Evolution.getSCEV(I), HasOddWidth))
      continue;
    if (!I->getType()->isIntegerTy(1) &&
        (is_contained({Instruction::And, Instruction::URem, Instruction::AShr},
                      I->getOpcode()) ||
         (isa<CastInst>(I) && I->getOperand(0)->getType()->isIntegerTy(1))))
      Masks.push_back(I);
    else
      Work.insert(I->op_begin(), I->op_end());
  }
  return Masks;
}

void lowerLoopMasks(Job &J) {
  if (!J.Target.has(Quirk::LoopMask))
    return;
  FunctionAnalyses Analyses;
  IRBuilder<> B(J.M.getContext());
  for (Function &F : J.M) {
    if (F.size() < 2 || Analyses.getResult<LoopAnalysis>(F).empty())
      continue;
    SmallVector<Instruction *> Masks =
        findMasks(J.Types, Analyses.getResult<LoopAnalysis>(F),
                  Analyses.getResult<ScalarEvolutionAnalysis>(F));
    Analyses.clear();
    for (Instruction *Mask : Masks) {
      J.markRewritten(*Mask);
      SmallVector<Use *> Uses(make_pointer_range(Mask->uses()));
      insertAfterDefinition(B, Mask);
      Value *Hidden = hideFromEmitter(B, Mask);
      for (Use *U : Uses)
        *U = Hidden;
    }
  }
}

} // namespace spirv_legalize
