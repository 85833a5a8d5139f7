// pocl's default work-group compiler is fast, but right only for the shapes of
// control flow that RegionShapes.h lists. A kernel that nearly has such a shape
// gets the barriers that complete it.
//
// pocl has a second compiler, of continuations, which is right for all shapes,
// but does not vectorize a loop across items. It picks that one for a kernel in
// which a loop has a barrier and two exits (WorkitemLoops::canHandleKernel). So
// every other kernel gets such a loop, which is never entered:
//
//   if (get_work_dim() > 3)
//     for (;;) {
//       barrier(0); if (...) return;
//       barrier(0); if (...) return;
//     }

#include "Kernel/BuiltinCalls.h"
#include "Kernel/Marks.h"
#include "Support/Functions.h"
#include "Target/Pocl/RegionShapes.h"
#include "Target/Pocl/WorkGroupCompiler.h"
#include "Target/Steps.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace spirv_legalize {

/// Each costs the other drivers a little.
constexpr size_t MaxAddedBarriers = 12;

static CallInst *addBarrier(IRBuilderBase &B) {
  CallInst *Barrier =
      callBuiltin(B, Builtin::Barrier, B.getVoidTy(), B.getInt32(0));
  Barrier->setMetadata(DecoyMark, MDNode::get(B.getContext(), {}));
  return Barrier;
}

static CallInst *mend(const ShapeVerdict &Verdict) {
  BasicBlock *Block = Verdict.MendBefore;
  if (!Block->getSinglePredecessor() && !Verdict.From.empty())
    Block = Verdict.From.size() == 1 && Verdict.From[0]->getSingleSuccessor()
                ? Verdict.From[0]
                : SplitBlockPredecessors(Block, Verdict.From, "");
  IRBuilder<> B(Block, Block == Verdict.MendBefore
                           ? Block->getFirstInsertionPt()
                           : Block->getTerminator()->getIterator());
  return addBarrier(B);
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
  Value *Dimensions = callQuery(B, Builtin::WorkDim);
  B.CreateCondBr(B.CreateICmpSGT(Dimensions, B.getInt32(3)), Header, Body)
      ->setMetadata(DecoyMark, MDNode::get(B.getContext(), {}));

  B.SetInsertPoint(Header);
  PHINode *Count = B.CreatePHI(B.getInt32Ty(), 2);
  addBarrier(B);
  B.CreateCondBr(B.CreateICmpSGT(Count, Dimensions), Exit, Latch);
  B.SetInsertPoint(Latch);
  addBarrier(B);
  Value *Next = B.CreateXor(B.CreateMul(Count, Count), Dimensions);
  B.CreateCondBr(B.CreateICmpSLT(Next, Count), Exit, Header);
  Count->addIncoming(B.getInt32(0), &Entry);
  Count->addIncoming(Next, Latch);
  IRBuilder<>(Exit).CreateRetVoid();
}

static void mergeReturns(Job &J, Function &Kernel) {
  SmallVector<BasicBlock *> Ends;
  for (BasicBlock &Block : Kernel)
    if (isa<ReturnInst>(Block.back()))
      Ends.push_back(&Block);
  if (Ends.size() < 2)
    return;
  J.markRewritten("merged return", Kernel.getReturnType());
  auto *Last = BasicBlock::Create(Kernel.getContext(), "", &Kernel);
  IRBuilder<>(Last).CreateRetVoid();
  for (BasicBlock *End : Ends) {
    if (End->size() == 1 && !End->isEntryBlock()) {
      End->replaceAllUsesWith(Last);
      End->eraseFromParent();
      continue;
    }
    IRBuilder<>(&End->back()).CreateBr(Last);
    End->back().eraseFromParent();
  }
  // SPIR-V 1.6 forbids a conditional branch whose targets are the same.
  for (BasicBlock *Before :
       SmallSetVector<BasicBlock *, 8>(pred_begin(Last), pred_end(Last)))
    ConstantFoldTerminator(Before, true);
}

static void shapeOrDivert(Job &J, Function &Kernel,
                          const InlinedShapes &Callees) {
  if (isSingleRegion(Kernel, Callees))
    return;
  mergeReturns(J, Kernel);
  SmallVector<std::pair<CallInst *, Instruction *>> Added;
  ShapeVerdict Verdict = judgeShape(Kernel, Callees);
  while (Verdict.MendBefore && Added.size() < MaxAddedBarriers) {
    Added.emplace_back(mend(Verdict), Verdict.Offender);
    Verdict = judgeShape(Kernel, Callees);
  }
  for (auto [Barrier, Cause] : Added) {
    if (Verdict.Offender)
      Barrier->eraseFromParent();
    else
      J.markCause(*Cause, "barrier");
  }
  if (Verdict.Offender) {
    J.markCause(*Verdict.Offender, "decoy loop");
    addDecoyLoop(Kernel);
  }
}

void avoidParallelRegions(Job &J) {
  InlinedShapes Callees(J.M);
  for (Function &F : J.M)
    if (isKernel(F) && !F.isDeclaration() && !hasDecoyLoop(F))
      shapeOrDivert(J, F, Callees);
}

} // namespace spirv_legalize
