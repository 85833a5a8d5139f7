#include "WorkGroup/Collectives.h"
#include "Support/Functions.h"
#include "Target/Builtins.h"
#include "Target/Marks.h"
#include "Target/MemoryModel.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace spirv_legalize {

static constexpr StringLiteral FormNames[] = {"reduce_", "scan_inclusive_",
                                              "scan_exclusive_"};
static constexpr StringLiteral Operations[] = {"add", "min", "max"};

static std::optional<uint64_t> constantAt(CallInst &Call, unsigned At) {
  auto *Number = At < Call.arg_size()
                     ? dyn_cast<ConstantInt>(Call.getOperand(At))
                     : nullptr;
  return Number ? std::optional(Number->getZExtValue()) : std::nullopt;
}

/// Name is in lower case, and has lost its group.
static bool parseOperation(Collective &Found, StringRef Name, bool IsSpirv) {
  Found.Data = IsSpirv;
  if (Name == "broadcast") {
    Found.Does = Collective::Broadcast;
    return Found.Call->arg_size() > Found.Data + 1;
  }
  if (Name == "all" || Name == "any") {
    Found.IsVote = true;
    Found.Operation = Name == "all" ? "min" : "max";
    return true;
  }
  std::optional<uint64_t> Form;
  if (IsSpirv) {
    Form = constantAt(*Found.Call, Found.Data++);
    Found.IsSigned = Name.starts_with("s");
    Name = Name.substr(1);
  } else {
    Found.IsSigned =
        firstParameterOf(*Found.Call->getCalledFunction()).IsSigned;
    for (auto [At, Prefix] : enumerate(FormNames))
      if (Name.consume_front(Prefix))
        Form = At;
  }
  if (!Form || *Form > Collective::ExclusiveScan ||
      !is_contained(Operations, Name))
    return false;
  Found.Does = Collective::Form(*Form);
  Found.Operation = *find(Operations, Name);
  return true;
}

std::optional<Collective> Collective::of(Instruction &I) {
  if (!isCollective(I) ||
      !(I.getType()->isIntegerTy() || I.getType()->isFloatingPointTy()))
    return std::nullopt;
  auto &Call = cast<CallInst>(I);
  std::string Lowered = calledBuiltin(I).lower();
  StringRef Name = Lowered;
  bool IsSpirv = Name.consume_front("__spirv_group");
  std::optional<uint64_t> Scope =
      IsSpirv                             ? constantAt(Call, 0)
      : Name.consume_front("work_group_") ? uint64_t(Workgroup)
      : Name.consume_front("sub_group_")  ? uint64_t(Subgroup)
                                          : uint64_t(Invocation);
  Collective Found{&Call, Scope == uint64_t(Workgroup)};
  if ((!Found.IsWorkGroup && Scope != uint64_t(Subgroup)) ||
      !parseOperation(Found, Name, IsSpirv) || Found.Data >= Call.arg_size())
    return std::nullopt;
  Type *Ty = Call.getArgOperand(Found.Data)->getType();
  return (Found.IsVote ? Ty->isIntegerTy() : Ty == I.getType())
             ? std::optional(Found)
             : std::nullopt;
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
  bool IsFloat = L->getType()->isFloatingPointTy(), Least = Operation == "min";
  if (Operation == "add")
    return IsFloat ? B.CreateFAdd(L, R) : B.CreateAdd(L, R);
  if (IsFloat)
    return Least ? B.CreateMinNum(L, R) : B.CreateMaxNum(L, R);
  return B.CreateBinaryIntrinsic(
      IsSigned ? (Least ? Intrinsic::smin : Intrinsic::smax)
               : (Least ? Intrinsic::umin : Intrinsic::umax),
      L, R);
}

Constant *Collective::identity(Type *Ty) const {
  if (Operation == "add")
    return Constant::getNullValue(Ty);
  bool Least = Operation == "min";
  if (Ty->isFloatingPointTy())
    return ConstantFP::getInfinity(Ty, /*Negative=*/!Least);
  unsigned Bits = Ty->getIntegerBitWidth();
  APInt Largest =
      IsSigned ? APInt::getSignedMaxValue(Bits) : APInt::getMaxValue(Bits);
  return ConstantInt::get(Ty, Least ? Largest : ~Largest);
}

Value *Collective::callOnSubGroup(LimbBuilder &B, Form Wanted,
                                  Value *Own) const {
  return callBuiltin(B, ("sub_group_" + FormNames[Wanted] + Operation).str(),
                     Own->getType(), Own, IsSigned ? "s" : "u",
                     Effects::Collective);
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
