// OpenCL's atomic functions and fences become LLVM's instructions, so that one
// path takes all atomics to the emitter. The emitters leave some of these
// functions as imports, and give others a wrong sign.

#include "Import/Steps.h"
#include "Kernel/Builtins.h"
#include "Kernel/Marks.h"
#include "Kernel/MemoryModel.h"
#include "Kernel/Replace.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

/// One call of such a function.
class AtomicCall {
public:
  AtomicCall(LimbBuilder &B, CallInst &Call);

  Value *lower();

private:
  Value *compareAndSwap(Value *Expected, Value *New, Type *Ty);
  Value *update(AtomicRMWInst::BinOp Op, Value *Operand);

  LimbBuilder &B;
  CallInst &Call;
  const BuiltinInfo Info;
  AtomicOrdering Order = AtomicOrdering::SequentiallyConsistent;
  StringRef Scope = "device";
};

} // namespace

// A value that is not a constant counts as the strongest.
static AtomicOrdering orderOf(Value *Order) {
  static constexpr AtomicOrdering Orders[] = {
      AtomicOrdering::Monotonic,      AtomicOrdering::Acquire,
      AtomicOrdering::Acquire,        AtomicOrdering::Release,
      AtomicOrdering::AcquireRelease, AtomicOrdering::SequentiallyConsistent};
  auto *Known = dyn_cast<ConstantInt>(Order);
  return Orders[Known ? Known->getLimitedValue(5) : 5];
}

static StringRef scopeOf(Value *Scope) {
  std::optional<MemoryScope> Known = scopeOfOpenCL(Scope);
  return Known ? ScopeNames[*Known] : "";
}

/// The arguments that come before the orders and the scope.
static unsigned operandCountOf(Builtin Id) {
  switch (Id) {
  case Builtin::AtomicLoad:
  case Builtin::AtomicFlagClear:
  case Builtin::AtomicFlagSet:
  case Builtin::Fence:
    return 1;
  case Builtin::AtomicCompareAndSwap:
  case Builtin::AtomicCompareExchange:
    return 3;
  default:
    return 2;
  }
}

AtomicCall::AtomicCall(LimbBuilder &B, CallInst &Call)
    : B(B), Call(Call), Info(describeCall(Call)) {
  unsigned Next = operandCountOf(Info.Id);
  if (Next < Call.arg_size()) {
    Order = orderOf(Call.getArgOperand(Next++));
    if (Info.Id == Builtin::AtomicCompareExchange)
      Order =
          getMergedAtomicOrdering(Order, orderOf(Call.getArgOperand(Next++)));
    if (Next < Call.arg_size())
      Scope = scopeOf(Call.getArgOperand(Next));
  } else if (Info.Id == Builtin::Fence) {
    Order = AtomicOrdering::AcquireRelease;
    Scope = "workgroup";
  } else if (Info.IsRelaxed) {
    Order = AtomicOrdering::Monotonic;
  }
}

Value *AtomicCall::update(AtomicRMWInst::BinOp Op, Value *Operand) {
  AtomicRMWInst *Update =
      B.CreateAtomicRMW(Op, Call.getArgOperand(0), Operand, std::nullopt, Order,
                        B.getContext().getOrInsertSyncScopeID(Scope));
  if (Op == AtomicRMWInst::FMin || Op == AtomicRMWInst::FMax)
    Update->setMetadata(EitherZeroMark, MDNode::get(B.getContext(), {}));
  return Update;
}

Value *AtomicCall::compareAndSwap(Value *Expected, Value *New, Type *Ty) {
  Type *BitsTy = B.getIntNTy(Ty->getPrimitiveSizeInBits());
  Expected = B.CreateBitCast(Expected, BitsTy);
  return B.CreateAtomicCmpXchg(
      Call.getArgOperand(0), Expected, B.CreateBitCast(New, BitsTy),
      std::nullopt, Order,
      AtomicCmpXchgInst::getStrongestFailureOrdering(Order),
      B.getContext().getOrInsertSyncScopeID(Scope));
}

static AtomicRMWInst::BinOp operationOf(const BuiltinInfo &Info, bool IsFloat) {
  using Op = AtomicRMWInst;
  switch (Info.Id) {
  case Builtin::AtomicIncrement:
  case Builtin::AtomicAdd:
    return IsFloat ? Op::FAdd : Op::Add;
  case Builtin::AtomicDecrement:
  case Builtin::AtomicSub:
    return IsFloat ? Op::FSub : Op::Sub;
  case Builtin::AtomicAnd:
    return Op::And;
  case Builtin::AtomicOr:
    return Op::Or;
  case Builtin::AtomicXor:
    return Op::Xor;
  case Builtin::AtomicMin:
    return IsFloat ? Op::FMin : Info.IsSigned ? Op::Min : Op::UMin;
  case Builtin::AtomicMax:
    return IsFloat ? Op::FMax : Info.IsSigned ? Op::Max : Op::UMax;
  default:
    assert(Info.Id == Builtin::AtomicExchange && "not an update");
    return Op::Xchg;
  }
}

Value *AtomicCall::lower() {
  bool OrdersImages =
      Info.Id == Builtin::Fence && (fenceFlagsOf(Call) & ImageFence);
  SyncScope::ID ScopeId = B.getContext().getOrInsertSyncScopeID(
      (Scope + (OrdersImages ? "-mem-global+local+image" : "")).str());
  Type *Ty = Call.getType();
  Value *Address = Call.getArgOperand(0), *Operand = Call.getOperand(1);
  if (Info.Id == Builtin::Fence)
    return Order == AtomicOrdering::Monotonic ? nullptr
                                              : B.CreateFence(Order, ScopeId);
  if (Info.Id == Builtin::AtomicInit)
    return B.CreateStore(Operand, Address);
  if (Info.Id == Builtin::AtomicLoad) {
    LoadInst *Load = B.CreateLoad(Ty, Address);
    Load->setAtomic(AtomicCmpXchgInst::getStrongestFailureOrdering(Order),
                    ScopeId);
    return Load;
  }
  if (Info.Id == Builtin::AtomicStore || Info.Id == Builtin::AtomicFlagClear) {
    bool Acquires = Order == AtomicOrdering::Acquire ||
                    Order == AtomicOrdering::AcquireRelease;
    B.CreateStore(Info.Id == Builtin::AtomicStore ? Operand : B.getInt32(0),
                  Address)
        ->setAtomic(Acquires ? AtomicOrdering::Release : Order, ScopeId);
    return nullptr;
  }
  if (Info.Id == Builtin::AtomicFlagSet)
    return B.CreateZExt(
        B.CreateIsNotNull(update(AtomicRMWInst::Xchg, B.getInt32(1))), Ty);
  if (Info.Id == Builtin::AtomicCompareAndSwap)
    return B.CreateBitCast(
        B.CreateExtractValue(compareAndSwap(Operand, Call.getArgOperand(2), Ty),
                             0),
        Ty);
  if (Info.Id == Builtin::AtomicCompareExchange) {
    Type *ValueTy = Call.getArgOperand(2)->getType();
    Value *Result = compareAndSwap(B.CreateLoad(ValueTy, Operand),
                                   Call.getArgOperand(2), ValueTy);
    // Only a failure may write to the expected value, which others may be
    // reading.
    Value *Swapped = B.CreateExtractValue(Result, 1),
          *Seen = B.CreateExtractValue(Result, 0);
    Value *Answer = B.CreateZExt(Swapped, Ty);
    B.SetInsertPoint(
        SplitBlockAndInsertIfThen(B.CreateNot(Swapped), &Call, false));
    B.CreateStore(Seen, Operand);
    return Answer;
  }
  if (Info.Id == Builtin::AtomicIncrement ||
      Info.Id == Builtin::AtomicDecrement)
    Operand = ConstantInt::get(Ty, 1);
  return update(operationOf(Info, Ty->isFloatingPointTy()), Operand);
}

void lowerAtomicBuiltins(Job &J) {
  replaceInstructions(
      J,
      [](Instruction &I) {
        BuiltinInfo Info = describeCall(I);
        return Info.Kind == BuiltinKind::Atomic && !Info.IsSpirv;
      },
      [](LimbBuilder &B, Instruction &I) {
        return AtomicCall(B, cast<CallInst>(I)).lower();
      });
}

} // namespace spirv_legalize
