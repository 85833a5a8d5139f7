#include "Support/Loops.h"
#include "Support/Functions.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace spirv_legalize {

void insertLoop(IRBuilderBase &B, Value *First, Value *End, Value *Step,
                function_ref<void(Value *At)> Body) {
  Instruction *Rest = &*B.GetInsertPoint();
  hoistAllocas(Rest->getFunction()->getEntryBlock());
  Instruction *Latch =
      SplitBlockAndInsertIfThen(B.CreateICmpULT(First, End), Rest, false);
  BasicBlock *Loop = Latch->getParent();
  B.SetInsertPoint(Latch);
  PHINode *At = B.CreatePHI(First->getType(), 2);
  At->addIncoming(First, Loop->getSinglePredecessor());
  Body(At);
  Value *Next = B.CreateAdd(At, Step);
  At->addIncoming(Next, B.GetInsertBlock());
  B.CreateCondBr(B.CreateICmpULT(Next, End), Loop, Rest->getParent());
  Latch->eraseFromParent();
  B.SetInsertPoint(Rest);
}

} // namespace spirv_legalize
