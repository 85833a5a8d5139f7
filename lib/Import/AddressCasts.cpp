// No emitter knows `ptrtoaddr`. All bits of a device's pointer are its address,
// so it is a `ptrtoint`.
//
// clang's HIP turns a kernel's pointer into a generic one by way of a number.
// As a cast, it still tells which memory it leads to.

#include "Import/Steps.h"
#include "Kernel/Constants.h"
#include "Kernel/Device.h"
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

static bool makesGlobalPointerGeneric(Instruction &I) {
  auto *Number =
      isa<IntToPtrInst>(I) ? dyn_cast<PtrToIntInst>(I.getOperand(0)) : nullptr;
  return Number && isGeneric(&I) &&
         Number->getPointerAddressSpace() == GlobalSpace &&
         bitsOf(Number) ==
             I.getModule()->getDataLayout().getPointerSizeInBits(GlobalSpace);
}

void lowerAddressCasts(Job &J) {
  replaceInstructions(
      J, makesGlobalPointerGeneric, [](LimbBuilder &B, Instruction &I) {
        return B.CreateAddrSpaceCast(cast<User>(I.getOperand(0))->getOperand(0),
                                     I.getType());
      });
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
