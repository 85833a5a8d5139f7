// OpenCL has no pointers to functions. Each function whose address is taken
// gets a number in its place, and a call through a pointer becomes a switch
// over the functions that it may reach:
//
//   %r = call i64 %f(i64 %x)
//
// becomes
//
//   switch (ptrtoint %f) { case 0x...: r = twice(x); ... default: trap }
//
// Calls that have the same long list of targets share a function with that
// switch, so that the module does not grow with the product of both numbers.

#include "Flatten/Steps.h"
#include "Kernel/Builtins.h"
#include "Kernel/FailureSite.h"
#include "Kernel/PointerOrigins.h"
#include "Support/Functions.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/xxhash.h"
#include <map>

using namespace llvm;

namespace spirv_legalize {

/// How many cases the calls with one list of targets may have between them.
constexpr size_t MaxRepeatedCases = 32;
constexpr StringLiteral DispatcherName = "legalize.dispatch";

namespace {

class CallSwitcher {
public:
  explicit CallSwitcher(Job &J) : J(J), B(J.M.getContext()) {}
  void run();

private:
  void number(Function &F);
  std::vector<Function *> targetsOf(CallInst &Call) const;
  Value *numberOfCallee(CallInst &Call);
  void switchOver(CallInst &Call, Value *Number, ArrayRef<Function *> Targets);
  Function *createDispatcher(CallInst &Like, ArrayRef<Function *> Targets);
  void replaceCalls(ArrayRef<CallInst *> Calls, ArrayRef<Function *> Targets);

  Job &J;
  IRBuilder<> B;
  MapVector<Function *, ConstantInt *> Numbers;
  DenseSet<uint64_t> Taken;
};

} // namespace

static bool isAddress(Use &U) {
  auto *Call = dyn_cast<CallBase>(U.getUser());
  return !Call || !Call->isCallee(&U);
}

/// C libraries cast callbacks, and every ABI lets a caller pass more arguments
/// than the callee takes, or ignore its result. OpenCL C declares with generic
/// pointers what C defines with plain ones.
static bool canTakeCall(const Function &F, const CallInst &Call) {
  auto Fits = [](Type *A, Type *B) {
    return A == B || (A->isPointerTy() && B->isPointerTy());
  };
  FunctionType *Own = F.getFunctionType();
  if (Own == Call.getFunctionType() || Own->isVarArg())
    return Own == Call.getFunctionType();
  return (Call.use_empty() || Fits(Own->getReturnType(), Call.getType())) &&
         F.arg_size() <= Call.arg_size() &&
         all_of(F.args(), [&](const Argument &Parameter) {
           unsigned At = Parameter.getArgNo();
           return Fits(Parameter.getType(),
                       Call.getArgOperand(At)->getType()) &&
                  Parameter.hasByValAttr() == Call.isByValArgument(At);
         });
}

/// It follows from the name, so a pointer from another module finds no wrong
/// function here. Its low bits are clear, as a pointer to a member needs.
void CallSwitcher::number(Function &F) {
  constexpr uint64_t Step = 16, Bits = 0x3fff'fff0, Least = 0x1000'0000;
  uint64_t Number = Least + (xxh3_64bits(F.getName()) & Bits);
  while (!Taken.insert(Number).second)
    Number += Step;
  Numbers[&F] = ConstantInt::get(J.Types.indexType(), Number);
}

std::vector<Function *> CallSwitcher::targetsOf(CallInst &Call) const {
  SmallPtrSet<Value *, 4> Sources;
  for (const Origin &From :
       PointerOrigins(Call.getCalledOperand(), J.Types.ModuleLayout).Found)
    Sources.insert(From.Object);
  bool AreKnown =
      all_of(Sources, [](Value *V) { return isa<Function, ConstantData>(V); });
  // A variadic function of the module has had its own call since it got a
  // buffer.
  bool IsVariadic = Call.getFunctionType()->isVarArg();
  // `unnamed_addr` marks the virtual functions of C++, which cannot be cast. As
  // targets of every call that fits them, they would make false cycles.
  std::vector<Function *> Targets;
  for (Function *F : make_first_range(Numbers))
    if (AreKnown ? Sources.contains(F) && (!IsVariadic || canTakeCall(*F, Call))
                 : F->getFunctionType() == Call.getFunctionType() ||
                       (canTakeCall(*F, Call) && !F->hasGlobalUnnamedAddr()))
      Targets.push_back(F);
  return Targets;
}

/// A number from memory needs no generic pointer.
Value *CallSwitcher::numberOfCallee(CallInst &Call) {
  auto *Load = dyn_cast<LoadInst>(Call.getCalledOperand());
  if (!Load || !Load->isSimple())
    return IRBuilder<>(&Call).CreatePtrToInt(Call.getCalledOperand(),
                                             J.Types.indexType());
  return IRBuilder<>(Load).CreateAlignedLoad(
      J.Types.indexType(), Load->getPointerOperand(), Load->getAlign());
}

void CallSwitcher::switchOver(CallInst &Call, Value *Number,
                              ArrayRef<Function *> Targets) {
  B.SetInsertPoint(&Call);
  BasicBlock *Before = Call.getParent(),
             *After = Before->splitBasicBlock(&Call);
  auto NewBlock = [&] {
    B.SetInsertPoint(
        BasicBlock::Create(B.getContext(), "", After->getParent(), After));
    return B.GetInsertBlock();
  };
  BasicBlock *Unknown = NewBlock();
  FailureSite Site =
      FailureSite::at(Call, "call through a pointer to no function that fits");
  if (Call.getFunction()->getName().starts_with(DispatcherName))
    Site.Place.clear();
  Site.createTrap(B);
  B.CreateUnreachable();
  Before->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Before);
  SwitchInst *Switch = B.CreateSwitch(Number, Unknown);
  B.SetInsertPoint(&Call);
  PHINode *Result =
      Call.use_empty() ? nullptr : B.CreatePHI(Call.getType(), Targets.size());
  for (Function *Target : Targets) {
    Switch->addCase(Numbers[Target], NewBlock());
    auto *Direct = cast<CallInst>(B.Insert(Call.clone()));
    Direct->setCalledOperand(Target);
    Direct->setCallingConv(Target->getCallingConv());
    Direct->setTailCall(false);
    B.CreateBr(After);
    if (Result)
      Result->addIncoming(Direct, B.GetInsertBlock());
  }
  if (Result)
    Call.replaceAllUsesWith(Result);
  Call.eraseFromParent();
}

/// It takes the arguments of the call, and then the callee's number.
Function *CallSwitcher::createDispatcher(CallInst &Like,
                                         ArrayRef<Function *> Targets) {
  SmallVector<Type *> Params(Like.getFunctionType()->params());
  Params.push_back(J.Types.indexType());
  Function *Dispatcher = createFunction(
      J.M, FunctionType::get(Like.getType(), Params, false), DispatcherName);
  J.markChanged(*Dispatcher);
  IRBuilder<> Body(BasicBlock::Create(B.getContext(), "", Dispatcher));
  SmallVector<Value *> Args(make_pointer_range(Dispatcher->args()));
  Value *Number = Args.pop_back_val();
  CallInst *Call = Body.CreateCall(
      Like.getFunctionType(),
      PoisonValue::get(Like.getCalledOperand()->getType()), Args);
  Body.CreateRet(Call->getType()->isVoidTy() ? nullptr : Call);
  switchOver(*Call, Number, Targets);
  return Dispatcher;
}

/// A dispatcher passes on nothing but the values of the arguments.
static bool canBeDispatched(CallInst *Call) {
  return !Call->getFunctionType()->isVarArg() &&
         !Call->getAttributes().hasAttrSomewhere(Attribute::ByVal);
}

/// The calls have one type.
void CallSwitcher::replaceCalls(ArrayRef<CallInst *> Calls,
                                ArrayRef<Function *> Targets) {
  Function *Dispatcher = nullptr;
  bool IsShared = Targets.size() > 2 &&
                  (Calls.size() - 1) * Targets.size() > MaxRepeatedCases;
  for (CallInst *Call : Calls) {
    J.markRewritten(*Call);
    Value *Number = numberOfCallee(*Call);
    if (!IsShared || !canBeDispatched(Call)) {
      switchOver(*Call, Number, Targets);
      continue;
    }
    if (!Dispatcher)
      Dispatcher = createDispatcher(*Call, Targets);
    SmallVector<Value *> Args(Call->args());
    Args.push_back(Number);
    B.SetInsertPoint(Call);
    Call->replaceAllUsesWith(createCall(B, *Dispatcher, Args));
    Call->eraseFromParent();
  }
}

void CallSwitcher::run() {
  using Kind = std::pair<FunctionType *, std::vector<Function *>>;
  MapVector<Kind, SmallVector<CallInst *>, std::map<Kind, unsigned>> Calls;
  for (Function &F : J.M) {
    F.removeDeadConstantUsers();
    if (any_of(F.uses(), isAddress) && !isEnqueuedBlock(F))
      number(F);
  }
  bool HasKernel = any_of(J.M, isKernel);
  for (Function &F : J.M)
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && !Call->isInlineAsm() &&
          !isa<Function>(Call->getCalledOperand()))
        // In a library, a call without a target can only be for another
        // module's function.
        if (std::vector<Function *> Targets = targetsOf(*Call);
            HasKernel || !Targets.empty())
          Calls[{Call->getFunctionType(), std::move(Targets)}].push_back(Call);
  for (auto [F, Number] : Numbers) {
    J.markRewritten("address of a function", F->getType());
    F->replaceUsesWithIf(ConstantExpr::getIntToPtr(Number, F->getType()),
                         isAddress);
  }
  for (auto &[Shared, Alike] : Calls)
    replaceCalls(Alike, Shared.second);
}

static void matchSignature(Job &J, CallInst &Call) {
  auto *Callee = dyn_cast<Function>(Call.getCalledOperand());
  if (!Callee || Call.getCalledFunction() || !canTakeCall(*Callee, Call))
    return;
  J.markRewritten(Call);
  IRBuilder<> B(&Call);
  SmallVector<Value *> Args;
  for (auto [Arg, Parameter] : zip(Call.args(), Callee->args()))
    Args.push_back(B.CreateAddrSpaceCast(Arg, Parameter.getType()));
  CallInst *New = createCall(B, *Callee, Args);
  New->setAttributes(
      Callee->getAttributes().removeFnAttributes(B.getContext()));
  if (!Call.use_empty())
    Call.replaceAllUsesWith(B.CreateAddrSpaceCast(New, Call.getType()));
  Call.eraseFromParent();
}

void lowerIndirectCalls(Job &J) {
  if (!J.Target.supports(Feature::FunctionPointers))
    CallSwitcher(J).run();
  for (Function &F : J.M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (auto *Call = dyn_cast<CallInst>(&I))
        matchSignature(J, *Call);
}

} // namespace spirv_legalize
