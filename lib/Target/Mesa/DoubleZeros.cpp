// Mesa has one constant for all 64-bit zeros. If it is used as a double, Zink
// writes an invalid cast where it is an index too, and the process dies. Here a
// double zero is computed at run time.

#include "Kernel/BuiltinCalls.h"
#include "Target/Steps.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

static bool isDoubleZero(const Use &Operand) {
  return Operand->getType()->getScalarType()->isDoubleTy() &&
         isa<Constant>(Operand) && cast<Constant>(Operand)->isNullValue() &&
         !isa<StoreInst, InsertElementInst, ShuffleVectorInst>(
             Operand.getUser());
}

void hideDoubleZeros(Job &J) {
  for (Function &F : J.M) {
    IRBuilder<> B(F.getContext());
    DenseMap<Type *, Value *> Zeros;
    for (Instruction &I : instructions(F))
      for (Use &Operand : make_filter_range(I.operands(), isDoubleZero)) {
        J.markRewritten(I);
        Type *Ty = Operand->getType();
        Value *&Zero = Zeros[Ty];
        if (!Zero) {
          B.SetInsertPointPastAllocas(&F);
          Zero = B.CreateUIToFP(createOpaqueZero(B, B.getInt32Ty()),
                                B.getDoubleTy());
          if (auto *Vector = dyn_cast<VectorType>(Ty))
            Zero = B.CreateVectorSplat(Vector->getElementCount(), Zero);
        }
        Operand = Zero;
      }
  }
}

} // namespace spirv_legalize
