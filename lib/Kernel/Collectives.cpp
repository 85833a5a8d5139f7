#include "Kernel/Collectives.h"
#include "Kernel/BuiltinCalls.h"
#include "Kernel/Marks.h"
#include "Kernel/MemoryModel.h"
#include "Support/Functions.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace spirv_legalize {

unsigned dataOperandOf(const Instruction &I) {
  if (!describeCall(I).takesScope())
    return 0;
  return calls<Builtin::GroupAdd, Builtin::GroupMin, Builtin::GroupMax,
               Builtin::ActiveAdd>(I)
             ? 2
             : 1;
}

bool worksOnPieces(const Instruction &I) {
  Type *Ty = I.getType();
  bool Moves = calls<Builtin::GroupBroadcast, Builtin::ActiveBroadcast,
                     Builtin::Rotate, Builtin::Shuffle, Builtin::ShuffleXor,
                     Builtin::ShuffleUp, Builtin::ShuffleDown,
                     Builtin::IntelShuffle, Builtin::IntelShuffleXor,
                     Builtin::IntelShuffleUp, Builtin::IntelShuffleDown>(I);
  return (Moves ? Ty->isIntOrIntVectorTy() || Ty->isFPOrFPVectorTy() ||
                      Ty->isPointerTy()
                : Ty->isIntOrIntVectorTy() &&
                      calls<Builtin::GroupAdd, Builtin::ActiveAdd>(I)) &&
         dataOperandOf(I) < cast<CallInst>(I).arg_size() &&
         I.getOperand(dataOperandOf(I))->getType() == Ty;
}

std::optional<Collective> Collective::of(Instruction &I) {
  bool IsVote = calls<Builtin::GroupAll, Builtin::GroupAny>(I);
  if (!IsVote && !calls<Builtin::GroupAdd, Builtin::GroupMin, Builtin::GroupMax,
                        Builtin::GroupBroadcast>(I))
    return std::nullopt;
  BuiltinInfo Info = describeCall(I);
  std::optional<MemoryScope> Scope = scopeOfCollective(I);
  std::optional<GroupForm> Form = formOf(I);
  unsigned Data = dataOperandOf(I);
  Type *Ty = I.getType();
  if ((Scope != Workgroup && Scope != Subgroup) || !Form ||
      Data >= cast<CallInst>(I).arg_size() ||
      !(Ty->isIntegerTy() || Ty->isFloatingPointTy()) ||
      (!IsVote && I.getOperand(Data)->getType() != Ty))
    return std::nullopt;
  if (IsVote)
    Info.Id =
        Info.Id == Builtin::GroupAll ? Builtin::GroupMin : Builtin::GroupMax;
  return Collective{cast<CallInst>(&I),
                    Scope == Workgroup,
                    Info.Id,
                    *Form,
                    Info.IsSigned && !IsVote,
                    IsVote,
                    Data};
}

Value *Collective::contribution(LimbBuilder &B) const {
  Value *Own = Call->getArgOperand(Data);
  return IsVote ? B.CreateZExt(B.CreateIsNotNull(Own), B.getInt32Ty()) : Own;
}

Value *Collective::result(LimbBuilder &B, Value *Computed) const {
  return IsVote ? B.CreateZExt(B.CreateIsNotNull(Computed), Call->getType())
                : Computed;
}

Value *Collective::combine(LimbBuilder &B, Value *L, Value *R) const {
  bool IsFloat = L->getType()->isFloatingPointTy(),
       Least = Operation == Builtin::GroupMin;
  if (Operation == Builtin::GroupAdd)
    return IsFloat ? B.CreateFAdd(L, R) : B.CreateAdd(L, R);
  if (IsFloat)
    return Least ? B.CreateMinNum(L, R) : B.CreateMaxNum(L, R);
  return B.CreateBinaryIntrinsic(
      IsSigned ? (Least ? Intrinsic::smin : Intrinsic::smax)
               : (Least ? Intrinsic::umin : Intrinsic::umax),
      L, R);
}

Constant *Collective::identity(Type *Ty) const {
  if (Operation == Builtin::GroupAdd)
    return Constant::getNullValue(Ty);
  bool Least = Operation == Builtin::GroupMin;
  if (Ty->isFloatingPointTy())
    return ConstantFP::getInfinity(Ty, /*Negative=*/!Least);
  unsigned Bits = Ty->getIntegerBitWidth();
  APInt Largest =
      IsSigned ? APInt::getSignedMaxValue(Bits) : APInt::getMaxValue(Bits);
  return ConstantInt::get(Ty, Least ? Largest : ~Largest);
}

Value *Collective::callOnSubGroup(LimbBuilder &B, GroupForm Wanted,
                                  Value *Own) const {
  BuiltinInfo Info{Operation};
  Info.Form = Wanted;
  return callBuiltin(B, Info, Own->getType(), Own, IsSigned ? "s" : "u");
}

void guardCollective(LimbBuilder &B, CallInst &Call, Value *Condition,
                     function_ref<Value *()> Otherwise) {
  hoistAllocas(Call.getFunction()->getEntryBlock());
  Instruction *Then, *Else;
  SplitBlockAndInsertIfThenElse(Condition, &Call, &Then, &Else);
  B.SetInsertPoint(&Call);
  PHINode *Result = B.CreatePHI(Call.getType(), 2);
  Call.replaceAllUsesWith(Result);
  Call.moveBefore(*Then->getParent(), Then->getIterator());
  Call.setMetadata(GuardedMark, MDNode::get(B.getContext(), {}));
  Result->addIncoming(&Call, Then->getParent());
  B.SetInsertPoint(Else);
  Value *Other = Otherwise();
  Result->addIncoming(Other, Else->getParent());
}

bool isGuarded(const Instruction &I) { return I.getMetadata(GuardedMark); }

} // namespace spirv_legalize
