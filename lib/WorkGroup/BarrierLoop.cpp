#include "WorkGroup/BarrierLoop.h"
#include "Kernel/Builtins.h"
#include "Kernel/MemoryModel.h"
#include "Support/Functions.h"
#include "Support/LiveValues.h"
#include "WorkGroup/GroupVote.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace spirv_legalize {

bool isPlainBarrier(const Instruction &I) {
  if (!calls<Builtin::Barrier, Builtin::OpControlBarrier>(I) ||
      scopeOfCollective(I) != Workgroup ||
      !all_of(cast<CallInst>(I).args(),
              [](Value *V) { return isa<ConstantInt>(V); }))
    return false;
  SmallVector<uint64_t> Args(map_range(cast<CallInst>(I).args(), [](Value *V) {
    return cast<ConstantInt>(V)->getZExtValue();
  }));
  if (calls<Builtin::OpControlBarrier>(I))
    return Args[1] >= Workgroup && !(Args[2] & ImageMemory);
  // OpenCL C's scope of the work-group is 1.
  return Args[0] < ImageFence && (Args.size() == 1 || Args[1] == 1);
}

void waitInOneLoop(Job &J, Function &Kernel) {
  BasicBlock &Entry = Kernel.getEntryBlock();
  hoistAllocas(Entry);
  SmallVector<BasicBlock *> Resumes{
      Entry.splitBasicBlock(Entry.getFirstNonPHIOrDbgOrAlloca())};
  SmallVector<Instruction *> Returns;
  for (Instruction *I : to_vector(make_pointer_range(instructions(Kernel)))) {
    if (isa<ReturnInst>(I))
      Returns.push_back(I);
    else if (isPlainBarrier(*I))
      Resumes.push_back(I->getParent()->splitBasicBlock(I->getNextNode()));
    if (isPlainBarrier(*I) || I->isLifetimeStartOrEnd())
      I->eraseFromParent();
  }
  for (Instruction *Live : valuesLiveInto(to_vector(make_pointer_range(Kernel)),
                                          {Resumes.begin(), Resumes.end()}))
    DemoteRegToStack(*Live);

  auto NewBlock = [&] {
    return BasicBlock::Create(Kernel.getContext(), "", &Kernel);
  };
  BasicBlock *Header = NewBlock(), *Latch = NewBlock(), *Exit = NewBlock();
  GroupVote Vote(J, Kernel);
  IRBuilder<> B(Header);
  AllocaInst *State = createAlloca(B, B.getInt32Ty(), Align(4));
  auto Suspend = [&](Instruction *At, ConstantInt *Next, BasicBlock *To) {
    IRBuilder<> Here(At);
    Here.CreateStore(Next, State);
    Here.CreateBr(To);
    At->eraseFromParent();
  };
  SwitchInst *Dispatch =
      B.CreateSwitch(B.CreateLoad(B.getInt32Ty(), State), Latch);
  for (auto [At, Resume] : enumerate(Resumes)) {
    Suspend(Resume->getSinglePredecessor()->getTerminator(), B.getInt32(At + 1),
            At ? Latch : Header);
    Dispatch->addCase(B.getInt32(At + 1), Resume);
  }
  for (Instruction *Return : Returns)
    Suspend(Return, B.getInt32(0), Latch);
  B.SetInsertPoint(Latch);
  B.CreateCondBr(
      Vote.any(B, B.CreateIsNotNull(B.CreateLoad(B.getInt32Ty(), State))),
      Header, Exit);
  IRBuilder<>(Exit).CreateRetVoid();
  promoteAllocas(Kernel, [](AllocaInst &) { return true; });
}

} // namespace spirv_legalize
