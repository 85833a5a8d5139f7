#include "WorkGroup/GroupVote.h"
#include "Kernel/Device.h"
#include "Kernel/GroupShare.h"
#include "Support/Functions.h"

using namespace llvm;

namespace spirv_legalize {

GroupVote::GroupVote(const Job &J, Function &Kernel) {
  IRBuilder<> B(&*Kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Type *Ty = ArrayType::get(B.getInt32Ty(), 4);
  Rounds = new GlobalVariable(J.M, Ty, false, GlobalValue::InternalLinkage,
                              Constant::getNullValue(Ty),
                              Kernel.getName() + ".votes", nullptr,
                              GlobalValue::NotThreadLocal, LocalSpace);
  Rounds->setAlignment(Align(8));
  Count = createAlloca(B, B.getInt32Ty(), Align(4));
  B.CreateStore(B.getInt32(0), Count);
}

/// An item writes the round's number into the word of its answer. The rounds
/// alternate between two pairs of words, so a fast item spoils none that a slow
/// one has yet to read.
Value *GroupVote::any(IRBuilderBase &B, Value *Own) const {
  Type *Ty = B.getInt32Ty();
  Value *Round = B.CreateAdd(B.CreateLoad(Ty, Count), B.getInt32(1));
  B.CreateStore(Round, Count);
  Value *Yes = B.CreateAnd(Round, 1), *No = B.CreateOr(Yes, 2);
  B.CreateStore(Round, B.CreateGEP(Ty, Rounds, B.CreateSelect(Own, Yes, No)),
                /*isVolatile=*/true);
  createBarrier(B, /*WithGlobal=*/true);
  return B.CreateICmpEQ(
      B.CreateLoad(Ty, B.CreateGEP(Ty, Rounds, Yes), /*isVolatile=*/true),
      Round);
}

} // namespace spirv_legalize
