// Expands the constant expressions that an emitter cannot take as they are, and
// gives undefined members of aggregates a value.

#include "Kernel/Constants.h"
#include "Kernel/Device.h"
#include "Kernel/Replace.h"
#include "Legalize/Steps.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

static void defineMembers(Job &J) {
  auto IsUndefined = [&](const Constant *Part) {
    return isMishandledMember(J.Target, Part);
  };
  for (Function &F : J.M)
    for (Instruction &I : instructions(F))
      for (Use &Operand : I.operands())
        if (auto *C = dyn_cast<ConstantAggregate>(Operand);
            C && containsConstant(C, IsUndefined)) {
          J.markRewritten(I);
          Operand = withoutUndef(C);
        }
}

/// The clean-up folds a truncated address into one cast, which SPIR-V lacks.
static void widenAddressBits(Job &J) {
  replaceInstructions(
      J,
      [](Instruction &I) {
        return isa<PtrToIntInst>(I) && I.getType()->isIntegerTy(1) &&
               isa<Constant>(I.getOperand(0));
      },
      [](LimbBuilder &B, Instruction &I) {
        return B.CreateTrunc(
            B.Insert(new PtrToIntInst(I.getOperand(0), B.getInt32Ty())),
            I.getType());
      });
}

void expandConstants(Job &J) {
  defineMembers(J);
  const Legality &Types = J.Types;
  expandConstantsUnless(J, [&](ConstantExpr &Expression, Instruction &User) {
    if (!Types.isLegal(Expression.getType()))
      return false;
    if (auto *Address = dyn_cast<GEPOperator>(&Expression))
      return Types.isPortable(Address->getSourceElementType()) &&
             all_of(Address->indices(), [&](Value *Index) {
               return Types.isIndex(Index->getType());
             });
    if (Expression.getOpcode() == Instruction::PtrToInt)
      return Expression.getType() == Types.indexType() &&
             !Types.needsRewrite(User);
    // The step for address spaces sees to the other casts.
    return Expression.getOpcode() == Instruction::AddrSpaceCast &&
           Expression.getOperand(0)->getType()->getPointerAddressSpace() !=
               ConstantSpace &&
           Expression.getType()->getPointerAddressSpace() == GenericSpace;
  });
  widenAddressBits(J);
}

} // namespace spirv_legalize
