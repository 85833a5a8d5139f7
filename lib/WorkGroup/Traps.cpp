// The emitters drop llvm.trap, so a failed check would run on. Here it ends the
// work-item: a kernel returns, and a function first sets a flag that its caller
// tests:
//
//   call void @check(i64 %i)
//
// becomes
//
//   call void @check(i64 %i, ptr %trapped)
//   %flag = load i8, ptr %trapped
//   ... a branch to `ret void` if it is set

#include "Kernel/Builtins.h"
#include "Support/Edges.h"
#include "Support/Signatures.h"
#include "WorkGroup/BarrierLoop.h"
#include "WorkGroup/Steps.h"
#include "WorkGroup/TrappedItems.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include <deque>

using namespace llvm;

namespace spirv_legalize {

constexpr StringLiteral PastTraps =
    "an item that traps must still reach their barriers";

/// A function that ends by a trap does return now, and writes its flag.
template <typename FunctionOrCall>
static void dropPromises(FunctionOrCall &Holder) {
  for (Attribute::AttrKind Kind :
       {Attribute::NoReturn, Attribute::Memory, Attribute::Speculatable})
    Holder.removeFnAttr(Kind);
  // Its result is then zero.
  LLVMContext &Context = Holder.getContext();
  AttributeSet Old = Holder.getAttributes().getRetAttrs();
  Holder.setAttributes(Holder.getAttributes().removeAttributesAtIndex(
      Context, AttributeList::ReturnIndex));
  for (Attribute::AttrKind Kind : {Attribute::ZExt, Attribute::SExt})
    if (Old.hasAttribute(Kind))
      Holder.addRetAttr(Kind);
}

static bool hasUnknownCallers(Function &F) {
  return !isKernel(F) && !isCopyOfKernel(F) &&
         (F.hasAddressTaken() || !F.isDiscardableIfUnused());
}

static SmallVector<Instruction *> trapsIn(Function &F) {
  return to_vector(
      make_pointer_range(make_filter_range(instructions(F), isTrap)));
}

namespace {

class TrapExpander {
public:
  explicit TrapExpander(Job &J) : J(J), B(J.M.getContext()) {}
  void run();

private:
  void addFlagParameter(Function &Old);
  Value *flagFor(CallInst &Call);
  void checkAfterCall(CallInst &Call, const SignatureChange &Callee);
  void endItems(Function &F, const FunctionSet &Waiting, Inliner &Calls);

  Job &J;
  IRBuilder<> B;
  /// The parameter of each function that something here calls.
  DenseMap<Function *, Argument *> Flags;
  std::deque<SignatureChange> Changes;
};

} // namespace

void TrapExpander::addFlagParameter(Function &Old) {
  SmallVector<Type *> Params(Old.getFunctionType()->params());
  Params.push_back(B.getPtrTy());
  SignatureChange &Change = Changes.emplace_back(
      Old, FunctionType::get(Old.getReturnType(), Params, false));
  Argument *Flag = Flags[&Change.New] = Change.New.getArg(Params.size() - 1);
  Flag->setName("trapped");
}

/// The caller's own flag, or else a new one, which ties this call to no other.
Value *TrapExpander::flagFor(CallInst &Call) {
  if (Value *Flag = Flags.lookup(Call.getFunction()))
    return Flag;
  Value *Flag = createAlloca(B, B.getInt8Ty(), Align(1));
  B.CreateStore(B.getInt8(0), Flag);
  return Flag;
}

void TrapExpander::checkAfterCall(CallInst &Call,
                                  const SignatureChange &Callee) {
  SmallVector<Value *> Args(Call.args());
  B.SetInsertPoint(&Call);
  Args.push_back(flagFor(Call));
  CallInst *New = Callee.recreateCall(B, Call, Args);
  dropPromises(*New);
  if (!isa<UnreachableInst>(Call.getNextNode())) {
    Value *HasTrapped =
        B.CreateIsNotNull(B.CreateLoad(B.getInt8Ty(), Args.back()));
    B.SetInsertPoint(SplitBlockAndInsertIfThen(HasTrapped, &Call, true));
  }
  B.CreateIntrinsic(B.getVoidTy(), Intrinsic::trap, {});
  Call.replaceAllUsesWith(New);
  Call.eraseFromParent();
}

void TrapExpander::endItems(Function &F, const FunctionSet &Waiting,
                            Inliner &Calls) {
  dropPromises(F);
  SmallVector<Instruction *> Traps = trapsIn(F);
  for (Instruction *Trap : reverse(Traps)) {
    J.markRewritten(*Trap);
    changeToUnreachable(Trap->getNextNode());
  }
  EliminateUnreachableBlocks(F);
  Argument *Flag = Flags.lookup(&F);
  bool IsRouted =
      Flag || !Waiting.contains(&F) || routeTrappedItems(J, F, Waiting, Calls);
  for (Instruction *Trap : trapsIn(F)) {
    B.SetInsertPoint(Trap);
    if (Flag)
      B.CreateStore(B.getInt8(1), Flag);
    createDefaultReturn(B);
    Trap->getNextNode()->eraseFromParent();
    Trap->eraseFromParent();
  }
  if (!IsRouted)
    waitInOneLoop(J, F);
}

void TrapExpander::run() {
  FunctionSet Trapping = functionsReaching(J.M, isTrap);
  if (Trapping.empty())
    return;
  for (Function *F : Trapping)
    if (hasUnknownCallers(*F))
      J.Diags.warning(
          F,
          "a trap only returns from this function to a caller in another "
          "module",
          "that caller runs on with a result of zero; give all the modules in "
          "one command, with --entry, or make the function static");

  FunctionSet Waiting = functionsReaching(J.M, isCollective);
  Inliner(J, PastTraps).flatten(Trapping.getArrayRef(), Waiting);
  if (J.IsTooLarge)
    return;

  for (Function *F : functionsReaching(J.M, isTrap))
    if (!callsTo(*F).empty()) {
      if (!F->hasLocalLinkage() || F->hasAddressTaken())
        F = moveBehindWrapper(*F, ".checked");
      addFlagParameter(*F);
    }
  // Only now does each caller have its own flag.
  for (const SignatureChange &Change : Changes)
    for (CallInst *Call : Change.Calls)
      checkAfterCall(*Call, Change);
  Changes.clear();

  Waiting = functionsReaching(J.M, isCollective);
  // Callees first: the others may inline them.
  Trapping = functionsReaching(J.M, isTrap);
  Inliner Calls(J, PastTraps);
  for (bool IsCallee : {true, false})
    for (Function *F : Trapping)
      if (Flags.contains(F) == IsCallee)
        endItems(*F, Waiting, Calls);
  eraseUnused(Trapping);
}

void lowerTraps(Job &J) {
  if (!J.Target.KeepTraps)
    TrapExpander(J).run();
}

} // namespace spirv_legalize
