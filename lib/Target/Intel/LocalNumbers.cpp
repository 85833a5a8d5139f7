// Intel's CPU runtime assumes that no pointer which is made from a number leads
// into a local variable, and so reuses the value from before a store through
// one. Here the variable's own address is made from a number too.

#include "Kernel/BuiltinCalls.h"
#include "Kernel/Constants.h"
#include "Kernel/Device.h"
#include "Kernel/Effects.h"
#include "Kernel/Marks.h"
#include "Support/Functions.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

static bool mayMakeLocalPointer(Instruction &I) {
  return isa<IntToPtrInst>(I) && !I.getMetadata(FoldedAwayMark) &&
         is_contained({LocalSpace, GenericSpace},
                      I.getType()->getPointerAddressSpace());
}

static Value *copyAddress(Type *NumberTy, GlobalVariable &Variable,
                          LimbBuilder &B) {
  Value *Zero = createOpaqueZero(B, NumberTy);
  Instruction *Number = B.Insert(new PtrToIntInst(&Variable, NumberTy)),
              *Copy = B.Insert(new IntToPtrInst(B.CreateAdd(Number, Zero),
                                                Variable.getType()));
  for (Instruction *Cast : {Number, Copy})
    Cast->setMetadata(EncodedMark, MDNode::get(B.getContext(), {}));
  return Copy;
}

void hideLocalVariables(Job &J) {
  if (functionsReaching(J.M, mayMakeLocalPointer).empty())
    return;
  for (GlobalVariable &Variable : J.M.globals()) {
    if (Variable.getAddressSpace() != LocalSpace ||
        !PointerUses(Variable).Escapes)
      continue;
    J.markRewritten("local variable", Variable.getValueType());
    expandConstantsUnless(J, [&](ConstantExpr &Expression, Instruction &) {
      return !containsConstant(
          &Expression, [&](const Constant *C) { return C == &Variable; });
    });
    replaceInEachFunction(J, Variable, [&](LimbBuilder &B) {
      return copyAddress(J.Types.indexType(), Variable, B);
    });
  }
}

} // namespace spirv_legalize
