// OpenCL's atomic functions and fences become LLVM's instructions, so that one
// path takes all atomics to the emitter. The emitters leave some of these
// functions as imports, and give others a wrong sign.

#include "Lower/Replace.h"
#include "Prepare/Steps.h"
#include "Target/Builtins.h"
#include "Target/Marks.h"
#include "Target/MemoryModel.h"
#include "llvm/ADT/StringSwitch.h"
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
  /// Without `atomic_` and `_explicit`.
  StringRef Name;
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

AtomicCall::AtomicCall(LimbBuilder &B, CallInst &Call)
    : B(B), Call(Call), Name(calledBuiltin(Call).split('_').second) {
  StringRef Mangled = Call.getCalledFunction()->getName();
  if (Name.consume_back("_explicit") || Name == "work_item_fence") {
    bool HasScope = Mangled.contains("memory_scope");
    if (HasScope)
      Scope = scopeOf(Call.getArgOperand(Call.arg_size() - 1));
    unsigned Last = Call.arg_size() - 1 - HasScope;
    Order = orderOf(Call.getArgOperand(Last));
    if (Name.starts_with("compare_exchange"))
      Order =
          getMergedAtomicOrdering(Order, orderOf(Call.getArgOperand(Last - 1)));
  } else if (Name.ends_with("fence")) {
    Order = AtomicOrdering::AcquireRelease;
    Scope = "workgroup";
  } else if (!Name.contains('_') &&
             !is_contained({"exchange", "load", "store"}, Name)) {
    // The functions of OpenCL 1 order nothing.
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

Value *AtomicCall::lower() {
  bool OrdersImages =
      Name.ends_with("fence") && (fenceFlagsOf(Call) & ImageFence);
  SyncScope::ID ScopeId = B.getContext().getOrInsertSyncScopeID(
      (Scope + (OrdersImages ? "-mem-global+local+image" : "")).str());
  Type *Ty = Call.getType();
  Value *Address = Call.getArgOperand(0), *Operand = Call.getOperand(1);
  if (Name.ends_with("fence"))
    return Order == AtomicOrdering::Monotonic ? nullptr
                                              : B.CreateFence(Order, ScopeId);
  if (Name == "init")
    return B.CreateStore(Operand, Address);
  if (Name == "load") {
    LoadInst *Load = B.CreateLoad(Ty, Address);
    Load->setAtomic(AtomicCmpXchgInst::getStrongestFailureOrdering(Order),
                    ScopeId);
    return Load;
  }
  if (Name == "store" || Name == "flag_clear") {
    bool Acquires = Order == AtomicOrdering::Acquire ||
                    Order == AtomicOrdering::AcquireRelease;
    B.CreateStore(Name == "store" ? Operand : B.getInt32(0), Address)
        ->setAtomic(Acquires ? AtomicOrdering::Release : Order, ScopeId);
    return nullptr;
  }
  if (Name == "flag_test_and_set")
    return B.CreateZExt(
        B.CreateIsNotNull(update(AtomicRMWInst::Xchg, B.getInt32(1))), Ty);
  if (Name == "cmpxchg")
    return B.CreateBitCast(
        B.CreateExtractValue(compareAndSwap(Operand, Call.getArgOperand(2), Ty),
                             0),
        Ty);
  if (Name.starts_with("compare_exchange")) {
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
  Name.consume_front("fetch_");
  if (Name == "inc" || Name == "dec")
    Operand = ConstantInt::get(Ty, 1);
  bool IsFloat = Ty->isFloatingPointTy(),
       IsSigned = firstParameterOf(*Call.getCalledFunction()).IsSigned;
  using Op = AtomicRMWInst;
  return update(StringSwitch<Op::BinOp>(Name)
                    .Case("inc", Op::Add)
                    .Case("dec", Op::Sub)
                    .Case("add", IsFloat ? Op::FAdd : Op::Add)
                    .Case("sub", IsFloat ? Op::FSub : Op::Sub)
                    .Case("and", Op::And)
                    .Case("or", Op::Or)
                    .Case("xor", Op::Xor)
                    .Case("min", IsFloat    ? Op::FMin
                                 : IsSigned ? Op::Min
                                            : Op::UMin)
                    .Case("max", IsFloat    ? Op::FMax
                                 : IsSigned ? Op::Max
                                            : Op::UMax)
                    .Default(Op::Xchg),
                Operand);
}

void lowerAtomicBuiltins(Job &J) {
  replaceInstructions(
      J,
      [](Instruction &I) {
        return calledBuiltin(I).starts_with("atom") ||
               calledBuiltin(I).ends_with("mem_fence");
      },
      [](LimbBuilder &B, Instruction &I) {
        return AtomicCall(B, cast<CallInst>(I)).lower();
      });
}

} // namespace spirv_legalize
