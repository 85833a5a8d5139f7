#include "WorkGroup/GroupVote.h"
#include "Kernel/BuiltinCalls.h"
#include "Kernel/Device.h"
#include "Kernel/GroupShare.h"
#include "Support/Functions.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace spirv_legalize {

void GroupVote::allocate() {
  IRBuilder<> B(F.getEntryBlock().getTerminator());
  Type *Ty = ArrayType::get(B.getInt32Ty(), 2);
  Rounds = new GlobalVariable(*F.getParent(), Ty, false,
                              GlobalValue::InternalLinkage, UndefValue::get(Ty),
                              F.getName() + ".votes", nullptr,
                              GlobalValue::NotThreadLocal, LocalSpace);
  Rounds->setAlignment(Align(8));
  Count = createAlloca(B, B.getInt32Ty(), Align(4));
  B.CreateStore(B.getInt32(0), Count);
  // A slow item may still be reading the last vote of the previous call.
  if (!isKernel(F))
    createBarrier(B);
}

bool GroupVote::canShare(const Instruction &I) {
  if (!calls<Builtin::Barrier, Builtin::OpControlBarrier>(I) ||
      scopeOfCollective(I) != Workgroup)
    return false;
  auto Has = [&](unsigned At, unsigned Bit) {
    auto *Flags = dyn_cast<ConstantInt>(I.getOperand(At));
    return Flags && (Flags->getZExtValue() & Bit);
  };
  if (calls<Builtin::Barrier>(I))
    return Has(0, LocalFence) &&
           (cast<CallInst>(I).arg_size() == 1 ||
            scopeOfOpenCL(I.getOperand(1)).value_or(Invocation) <= Workgroup);
  auto *MemoryScope = dyn_cast<ConstantInt>(I.getOperand(1));
  return Has(2, WorkgroupMemory) &&
         Has(2, AcquireRelease | SequentiallyConsistent) && MemoryScope &&
         MemoryScope->getZExtValue() <= Workgroup;
}

/// An item that says yes writes the round's number into a word. The rounds
/// alternate between two words, so a fast item spoils none that a slow one has
/// yet to read. The words start with any value, hence the rare error.
Value *GroupVote::anyAt(Instruction &Barrier, Value *Own) {
  assert(canShare(Barrier) && Scope == Workgroup && "it must order the words");
  if (!Rounds)
    allocate();
  IRBuilder<> B(&Barrier);
  Type *Ty = B.getInt32Ty();
  Value *Round = B.CreateAdd(B.CreateLoad(Ty, Count), B.getInt32(1));
  B.CreateStore(Round, Count);
  Value *Word = B.CreateGEP(Ty, Rounds, B.CreateAnd(Round, 1));
  B.SetInsertPoint(SplitBlockAndInsertIfThen(Own, &Barrier, false));
  B.CreateStore(Round, Word);
  B.SetInsertPoint(Barrier.getNextNode());
  return B.CreateICmpEQ(B.CreateLoad(Ty, Word), Round);
}

Value *GroupVote::any(IRBuilderBase &B, Value *Own) {
  if (Scope == Workgroup) {
    Instruction *Next = &*B.GetInsertPoint();
    Value *Answer = anyAt(*createBarrier(B), Own);
    B.SetInsertPoint(Next);
    return Answer;
  }
  return B.CreateIsNotNull(callBuiltin(B, Builtin::GroupAny, B.getInt32Ty(),
                                       B.CreateZExt(Own, B.getInt32Ty()), "s"));
}

} // namespace spirv_legalize
