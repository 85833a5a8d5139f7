// A switch gets a legal selector, and no more cases than SPIR-V allows.

#include "Kernel/Limits.h"
#include "Kernel/Replace.h"
#include "Kernel/Shape.h"
#include "Legalize/Steps.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace spirv_legalize {

static Value *legalizeSelector(unsigned LimbBits, LimbBuilder &B,
                               SwitchInst &Switch) {
  Value *Number = Switch.getCondition();
  Shape Form(B.getIntNTy(std::max(8U, bitsOf(Number))), LimbBits);
  if (Form.Count == 1) {
    Switch.setCondition(B.CreateZExt(Number, Form.LimbTy));
    for (auto Case : Switch.cases())
      Case.setValue(
          B.getInt(Case.getCaseValue()->getValue().zext(Form.limbBits())));
    return &Switch;
  }
  // Several limbs: the cases are numbered from 1, and the default is 0.
  Value *Selector = ConstantInt::get(Form.LimbTy, 0);
  for (auto Case : Switch.cases()) {
    ConstantInt *Ordinal =
        ConstantInt::get(Form.LimbTy, Case.getCaseIndex() + 1);
    Selector = B.select(B.CreateICmpEQ(Number, Case.getCaseValue()), Ordinal,
                        Selector);
    Case.setValue(Ordinal);
  }
  Switch.setCondition(Selector);
  return &Switch;
}

/// Each further switch is the default of the one before.
static void splitCases(SwitchInst &Switch) {
  BasicBlock *Head = Switch.getParent(), *Last = Head;
  DenseMap<PHINode *, Value *> Incoming;
  for (BasicBlock *Next :
       SetVector<BasicBlock *>(succ_begin(Head), succ_end(Head)))
    for (PHINode &Phi : Next->phis()) {
      Incoming[&Phi] = Phi.getIncomingValueForBlock(Head);
      Phi.removeIncomingValueIf(
          [&](unsigned Edge) { return Phi.getIncomingBlock(Edge) == Head; },
          false);
    }
  auto AddEdge = [&](BasicBlock *To) {
    for (PHINode &Phi : To->phis())
      Phi.addIncoming(Incoming[&Phi], Last);
  };
  IRBuilder<> B(&Switch);
  SwitchInst *Part =
      B.CreateSwitch(Switch.getCondition(), Switch.getDefaultDest());
  for (auto Case : Switch.cases()) {
    if (Part->getNumCases() == MaxSwitchCases) {
      Last = BasicBlock::Create(B.getContext(), "", Head->getParent(),
                                Last->getNextNode());
      Part->setDefaultDest(Last);
      B.SetInsertPoint(Last);
      Part = B.CreateSwitch(Switch.getCondition(), Switch.getDefaultDest());
    }
    Part->addCase(Case.getCaseValue(), Case.getCaseSuccessor());
    AddEdge(Case.getCaseSuccessor());
  }
  AddEdge(Switch.getDefaultDest());
  Switch.eraseFromParent();
}

void lowerSwitches(Job &J) {
  replaceInstructions(
      J,
      [&](Instruction &I) {
        return isa<SwitchInst>(I) &&
               (J.Types.hasIllegalType(I) ||
                I.getOperand(0)->getType()->isIntegerTy(1));
      },
      [&](LimbBuilder &B, Instruction &I) {
        return legalizeSelector(J.Target.LimbBits, B, cast<SwitchInst>(I));
      });
  for (Function &F : J.M)
    for (BasicBlock &Block : F)
      if (auto *Switch = dyn_cast<SwitchInst>(Block.getTerminator());
          Switch && Switch->getNumCases() > MaxSwitchCases) {
        J.markRewritten(*Switch);
        splitCases(*Switch);
      }
}

} // namespace spirv_legalize
