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

/// The number gets a zero that is known only at run time.
static Value *copyAddress(Job &J, GlobalVariable &Variable, Function &F) {
  IRBuilder<> B(F.getContext());
  B.SetInsertPointPastAllocas(&F);
  Type *NumberTy = J.Types.indexType();
  Value *Zero =
      B.CreateLShr(callBuiltin(B, Builtin::WorkDim, B.getInt32Ty(), {}), 2);
  Instruction *Number = B.Insert(new PtrToIntInst(&Variable, NumberTy)),
              *Copy = B.Insert(new IntToPtrInst(
                  B.CreateAdd(Number, B.CreateZExt(Zero, NumberTy)),
                  Variable.getType()));
  for (Instruction *Cast : {Number, Copy})
    Cast->setMetadata(EncodedMark, MDNode::get(F.getContext(), {}));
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
    DenseMap<Function *, Value *> Copies;
    for (Use *U : to_vector(make_pointer_range(Variable.uses())))
      if (auto *By = dyn_cast<Instruction>(U->getUser())) {
        Function &F = *By->getFunction();
        if (!Copies.contains(&F))
          Copies[&F] = copyAddress(J, Variable, F);
        J.markChanged(F);
        *U = Copies[&F];
      }
  }
}

} // namespace spirv_legalize
