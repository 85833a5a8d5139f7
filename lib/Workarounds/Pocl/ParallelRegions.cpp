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
#include "Workarounds/Workarounds.h"
#include "llvm/IR/CycleInfo.h"

using namespace llvm;

namespace spirv_legalize {

/// A function of another module may have one.
static bool mayBeBarrier(Instruction &I) {
  auto *Call = dyn_cast<CallInst>(&I);
  Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return isCollective(I) ||
         (Callee && Callee->isDeclaration() && Callee->isConvergent() &&
          !Callee->isIntrinsic() && !Callee->getName().starts_with("_Z") &&
          !isBuiltin(*Callee));
}

/// The functions that have a loop inside another once pocl has inlined, and
/// those that call them.
static FunctionSet functionsWithNestedLoops(Module &M) {
  DenseSet<const BasicBlock *> InLoop, InNest;
  for (Function &F : M) {
    if (F.size() < 2 || (F.hasFnAttribute(Attribute::NoInline) &&
                         F.getName().starts_with("legalize.")))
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
  // The emitters make a loop of such a call.
  auto IsLoop = [](Instruction &I) {
    return isa<MemSetInst, MemMoveInst>(I) &&
           !isa<Constant>(cast<MemIntrinsic>(I).getLength());
  };
  FunctionSet Looping = functionsReaching(M, [&](Instruction &I) {
    return InLoop.contains(I.getParent()) || IsLoop(I);
  });
  return functionsReaching(M, [&](Instruction &I) {
    auto *Call = dyn_cast<CallInst>(&I);
    return InNest.contains(I.getParent()) ||
           (Call && InLoop.contains(I.getParent()) &&
            (IsLoop(I) || Looping.contains(Call->getCalledFunction())));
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
                Effects::Collective);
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
    if (isKernel(*F) && none_of(*F, [](BasicBlock &Block) {
          return Block.back().getMetadata(DecoyMark);
        })) {
      J.markRewritten("kernel for continuations", F->getReturnType());
      addDecoyLoop(*F);
    }
}

} // namespace spirv_legalize
