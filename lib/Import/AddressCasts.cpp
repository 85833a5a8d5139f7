// No emitter knows `ptrtoaddr`. All bits of a device's pointer are its address,
// so it is a `ptrtoint`.

#include "Import/Steps.h"
#include "Kernel/Constants.h"
#include "Kernel/Replace.h"
#include "Support/Compat.h"

using namespace llvm;

namespace spirv_legalize {

static bool takesAddress(const Value *V) {
  return Operator::getOpcode(V) == compat::PtrToAddr;
}

static Constant *withPlainCasts(Constant *C) {
  if (!containsConstant(C, takesAddress))
    return C;
  SmallVector<Constant *> Operands;
  for (Value *Operand : C->operands())
    Operands.push_back(withPlainCasts(cast<Constant>(Operand)));
  if (takesAddress(C))
    return ConstantExpr::getPtrToInt(Operands[0], C->getType());
  auto *Expression = dyn_cast<ConstantExpr>(C);
  return Expression ? Expression->getWithOperands(Operands)
                    : withMembers(C->getType(), Operands);
}

void lowerAddressCasts(Job &J) {
  for (GlobalVariable &Variable : J.M.globals())
    if (Variable.hasInitializer() &&
        containsConstant(Variable.getInitializer(), takesAddress)) {
      J.markRewritten("ptrtoaddr", Variable.getValueType());
      Variable.setInitializer(withPlainCasts(Variable.getInitializer()));
    }
  expandConstantsUnless(J, [](ConstantExpr &Expression, Instruction &) {
    return !takesAddress(&Expression);
  });
  replaceInstructions(
      J, [](Instruction &I) { return takesAddress(&I); },
      [](LimbBuilder &B, Instruction &I) {
        return B.CreatePtrToInt(I.getOperand(0), I.getType());
      });
}

} // namespace spirv_legalize
