// A switch gets a legal selector, and keeps its edges.

#include "Limbs/Shape.h"
#include "Lower/Replace.h"
#include "Lower/Steps.h"

using namespace llvm;

namespace spirv_legalize {

static Value *lower(unsigned LimbBits, LimbBuilder &B, SwitchInst &Switch) {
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

void lowerSwitches(Job &J) {
  replaceInstructions(
      J,
      [&](Instruction &I) {
        return isa<SwitchInst>(I) &&
               (J.Types.hasIllegalType(I) ||
                I.getOperand(0)->getType()->isIntegerTy(1));
      },
      [&](LimbBuilder &B, Instruction &I) {
        return lower(J.Target.LimbBits, B, cast<SwitchInst>(I));
      });
}

} // namespace spirv_legalize
