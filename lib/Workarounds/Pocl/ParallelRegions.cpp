// pocl cuts a kernel into regions at its barriers, and at those that it adds to
// inner loops, and runs each region for all items in turn. That compiler
// repeats loads after a barrier, gives the first item a stale id, runs a tail
// twice, and takes a divergent loop for a uniform one. It crashes on an
// irreducible loop.
//
// pocl has a second compiler, of continuations, which has none of these faults.
// It picks that one for a kernel in which a loop has a barrier and two exits
// (WorkitemLoops::canHandleKernel). So such a loop is added, and never entered:
//
//   if (get_work_dim() > 3)
//     for (;;) {
//       barrier(0); if (...) return;
//       barrier(0); if (...) return;
//     }

#include "Support/Functions.h"
#include "Target/Builtins.h"
#include "Target/Marks.h"
#include "Workarounds/Pocl/WorkGroupCompiler.h"
#include "Workarounds/Workarounds.h"
#include "llvm/IR/CycleInfo.h"

using namespace llvm;

namespace spirv_legalize {

/// The functions that have a loop inside another once pocl has inlined, and
/// those that call them.
static FunctionSet functionsWithNestedLoops(Module &M) {
  DenseSet<const BasicBlock *> InLoop, InNest;
  for (Function &F : M) {
    if (F.size() < 2 || keepsOwnLoops(F))
      continue;
    CycleInfo Cycles;
    Cycles.compute(F);
    for (BasicBlock &Block : F)
      if (unsigned Depth = Cycles.getCycleDepth(&Block)) {
        InLoop.insert(&Block);
        if (Depth > 1)
          InNest.insert(&Block);
      }
  }
  FunctionSet Looping = functionsReaching(M, [&](Instruction &I) {
    return InLoop.contains(I.getParent()) || becomesLoop(I);
  });
  return functionsReaching(M, [&](Instruction &I) {
    auto *Call = dyn_cast<CallInst>(&I);
    return InNest.contains(I.getParent()) ||
           (Call && InLoop.contains(I.getParent()) &&
            (becomesLoop(I) || Looping.contains(Call->getCalledFunction())));
  });
}

static void addDecoyLoop(Function &Kernel) {
  BasicBlock &Entry = Kernel.getEntryBlock();
  hoistAllocas(Entry);
  BasicBlock *Body = Entry.splitBasicBlock(Entry.getFirstNonPHIOrDbgOrAlloca());
  auto NewBlock = [&] {
    return BasicBlock::Create(Kernel.getContext(), "", &Kernel);
  };
  BasicBlock *Header = NewBlock(), *Latch = NewBlock(), *Exit = NewBlock();
  Entry.getTerminator()->eraseFromParent();
  IRBuilder<> B(&Entry);
  auto Barrier = [&] {
    callBuiltin(B, "barrier", B.getVoidTy(), B.getInt32(0), "u",
                Effects::Collective)
        ->setMetadata(DecoyMark, MDNode::get(B.getContext(), {}));
  };
  Value *Dimensions = callBuiltin(B, "get_work_dim", B.getInt32Ty(), {});
  B.CreateCondBr(B.CreateICmpSGT(Dimensions, B.getInt32(3)), Header, Body)
      ->setMetadata(DecoyMark, MDNode::get(B.getContext(), {}));

  B.SetInsertPoint(Header);
  PHINode *Count = B.CreatePHI(B.getInt32Ty(), 2);
  Barrier();
  B.CreateCondBr(B.CreateICmpSGT(Count, Dimensions), Exit, Latch);
  B.SetInsertPoint(Latch);
  Barrier();
  Value *Next = B.CreateXor(B.CreateMul(Count, Count), Dimensions);
  B.CreateCondBr(B.CreateICmpSLT(Next, Count), Exit, Header);
  Count->addIncoming(B.getInt32(0), &Entry);
  Count->addIncoming(Next, Latch);
  IRBuilder<>(Exit).CreateRetVoid();
}

void avoidParallelRegions(Job &J) {
  FunctionSet AtRisk = functionsReaching(J.M, mayBeBarrier);
  AtRisk.set_union(functionsWithNestedLoops(J.M));
  for (Function *F : AtRisk)
    if (isKernel(*F) && !hasDecoyLoop(*F)) {
      J.markRewritten("kernel for continuations", F->getReturnType());
      addDecoyLoop(*F);
    }
}

} // namespace spirv_legalize
