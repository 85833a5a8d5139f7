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
#include "Workarounds/VaryingValues.h"
#include "Workarounds/Workarounds.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/CycleInfo.h"

using namespace llvm;

namespace spirv_legalize {

static bool isChoice(Instruction &I) {
  return (I.isTerminator() && I.getNumSuccessors() > 1) || becomesLoop(I);
}

/// A loop that may be passed by holds a conditional barrier. pocl then lets the
/// first item decide the branches after it and beside it, for all. It does so
/// too for all but one of the branches that guard it, and a group of one item
/// then runs their region twice. A loop that only some items enter gets no
/// barrier.
static bool branchesBesideOptionalLoop(Function &F, const FunctionSet &Looping,
                                       const FunctionSet &Branching) {
  CycleInfo Cycles;
  Cycles.compute(F);
  DominatorTree Dominators(F);
  PostDominatorTree PostDominators(F);
  auto Calls = [](Instruction &I, const FunctionSet &Callees) {
    return isa<CallInst>(I) &&
           Callees.contains(cast<CallInst>(I).getCalledFunction());
  };
  SmallVector<Instruction *> Loops, Branches;
  for (Instruction &I : instructions(F)) {
    const Cycle *Around = Cycles.getCycle(I.getParent());
    bool StartsLoop = Around && &I == &Around->getHeader()->front();
    bool IsCertain = isKernel(F) && PostDominators.dominates(
                                        I.getParent(), &F.getEntryBlock());
    if (Calls(I, Looping) || becomesLoop(I) || (StartsLoop && !IsCertain))
      Loops.push_back(&I);
    if (isChoice(I) || Calls(I, Branching))
      Branches.push_back(&I);
  }
  SetVector<Value *> Varying = findVarying(F);
  return any_of(Loops, [&](Instruction *Loop) {
    BasicBlock *Start = Loop->getParent();
    const Cycle *Around = Cycles.getCycle(Start);
    // A call may hold one more.
    unsigned Guards = Calls(*Loop, Looping) || becomesLoop(*Loop);
    bool IsDivergent = false;
    for (Instruction *Branch : Branches) {
      BasicBlock *Block = Branch->getParent();
      if (Branch == Loop || (Around && Around->contains(Block)))
        continue;
      // A switch is several branches, of which only one leads to the loop.
      if ((Branch->isTerminator() && Branch->getNumSuccessors() > 2) ||
          !(Block == Start ? Branch->comesBefore(Loop)
                           : Dominators.dominates(Block, Start)))
        return true;
      if (Branch->isTerminator() && !PostDominators.dominates(Start, Block)) {
        ++Guards;
        IsDivergent |= Varying.contains(Branch);
      }
    }
    return Guards > 1 && !IsDivergent;
  });
}

/// The functions whose loops pocl may get wrong once it has inlined, and those
/// that call them.
static FunctionSet functionsWithRiskyLoops(Module &M) {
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
  FunctionSet Branching = functionsReaching(M, isChoice);
  return functionsReaching(M, [&](Instruction &I) {
    auto *Call = dyn_cast<CallInst>(&I);
    Function &F = *I.getFunction();
    return InNest.contains(I.getParent()) ||
           (Call && InLoop.contains(I.getParent()) &&
            (becomesLoop(I) || Looping.contains(Call->getCalledFunction()))) ||
           (&I == &F.front().front() && Looping.contains(&F) &&
            !keepsOwnLoops(F) &&
            branchesBesideOptionalLoop(F, Looping, Branching));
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
  AtRisk.set_union(functionsWithRiskyLoops(J.M));
  for (Function *F : AtRisk)
    if (isKernel(*F) && !hasDecoyLoop(*F)) {
      J.markRewritten("kernel for continuations", F->getReturnType());
      addDecoyLoop(*F);
    }
}

} // namespace spirv_legalize
