// The emitters drop llvm.trap, so a failed check would run on. Here it ends the
// work-item. A function stores the number of the trap's site for its caller,
// and returns:
//
//   call void @check(i64 %i)
//
// becomes
//
//   call void @check(i64 %i, ptr %cause)
//   %site = load i32, ptr %cause
//   ... a trap of that site, if it is not zero
//
// In a kernel, each trap leads to the end, where the item reports the site. The
// same holds for a function that another module may call.

#include "Kernel/DeadCode.h"
#include "Kernel/Inliner.h"
#include "Kernel/Replace.h"
#include "Kernel/State.h"
#include "Support/Edges.h"
#include "Support/Signatures.h"
#include "WorkGroup/FailureReports.h"
#include "WorkGroup/Lockstep.h"
#include "WorkGroup/Steps.h"
#include "WorkGroup/Waits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include <deque>
#include <set>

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
  void numberSites(const FunctionSet &Trapping);
  void addCauseParameter(Function &Old);
  void checkAfterCall(CallInst &Call, const SignatureChange &Callee);
  void storeCauses(Function &F, Value *Cause);
  void returnFromCallee(Function &F);
  void endOutermost(Function &F);
  SmallVector<unsigned> sitesBelow(Function &F) const;

  Job &J;
  IRBuilder<> B;
  SiteTable Sites;
  FailurePrinter Printer{J, Sites};
  /// The number of the site that each trap stores.
  DenseMap<Instruction *, Value *> Numbers;
  /// The sites in each function of which the host is told.
  DenseMap<Function *, SmallVector<unsigned>> Told;
  /// The parameter of each function that something here calls.
  DenseMap<Function *, Argument *> Causes;
  std::deque<SignatureChange> Changes;
};

} // namespace

void TrapExpander::addCauseParameter(Function &Old) {
  SmallVector<Type *> Params(Old.getFunctionType()->params());
  Params.push_back(B.getPtrTy());
  SignatureChange &Change = Changes.emplace_back(
      Old, FunctionType::get(Old.getReturnType(), Params, false));
  Causes[&Change.New] = Change.New.getArg(Params.size() - 1);
  Causes[&Change.New]->setName("cause");
}

void TrapExpander::numberSites(const FunctionSet &Trapping) {
  std::map<std::pair<std::string, unsigned>, unsigned> Known;
  for (Function *F : Trapping)
    for (Instruction *Trap : trapsIn(*F)) {
      FailureSite Site =
          FailureSite::of(*Trap).value_or(FailureSite::at(*Trap, "trap"));
      unsigned Number = UntoldSite;
      if (J.Target.Failures != FailureReport::Silent &&
          (Site.Is == FailureSite::Failure ||
           (Site.Is == FailureSite::PrintedFailure &&
            J.Target.Failures == FailureReport::State))) {
        Number = Known
                     .try_emplace({Site.describe(), Site.Line},
                                  UntoldSite + 1 + Known.size())
                     .first->second;
        Sites.try_emplace(Number, Site);
        Told[F].push_back(Number);
      }
      Numbers[Trap] = B.getInt32(Number);
    }
}

/// A call that has a site of its own is that of a panic's handler. The trap
/// that follows it tells more than one in the handler does.
void TrapExpander::checkAfterCall(CallInst &Call,
                                  const SignatureChange &Callee) {
  B.SetInsertPoint(&Call);
  // A variable of its own ties this call to no other.
  Value *Cause = Causes.lookup(Call.getFunction());
  if (!Cause) {
    Cause = createAlloca(B, B.getInt32Ty(), Align(4));
    B.CreateStore(B.getInt32(0), Cause);
  }
  SmallVector<Value *> Args(Call.args());
  Args.push_back(Cause);
  CallInst *New = Callee.recreateCall(B, Call, Args);
  dropPromises(*New);
  if (!FailureSite::of(Call) || !isTrap(*Call.getNextNode())) {
    Value *Number = B.CreateLoad(B.getInt32Ty(), Cause);
    if (!isa<UnreachableInst>(Call.getNextNode()))
      B.SetInsertPoint(
          SplitBlockAndInsertIfThen(B.CreateIsNotNull(Number), &Call, true));
    Numbers[cast<Instruction>(
        B.CreateIntrinsic(B.getVoidTy(), Intrinsic::trap, {}))] = Number;
  }
  Call.replaceAllUsesWith(New);
  Call.eraseFromParent();
}

/// Afterwards each trap follows a store of its number, and ends its block.
void TrapExpander::storeCauses(Function &F, Value *Cause) {
  dropPromises(F);
  SmallVector<Instruction *> Traps = trapsIn(F);
  for (Instruction *Trap : Traps)
    IRBuilder<>(Trap).CreateStore(Numbers.lookup(Trap), Cause);
  for (Instruction *Trap : reverse(Traps)) {
    J.markRewritten(*Trap);
    changeToUnreachable(Trap->getNextNode());
  }
  EliminateUnreachableBlocks(F);
}

void TrapExpander::returnFromCallee(Function &F) {
  storeCauses(F, Causes[&F]);
  for (Instruction *Trap : trapsIn(F)) {
    Trap->getNextNode()->eraseFromParent();
    B.SetInsertPoint(Trap->getParent());
    B.SetCurrentDebugLocation(Trap->getDebugLoc());
    createDefaultReturn(B);
    Trap->eraseFromParent();
  }
}

SmallVector<unsigned> TrapExpander::sitesBelow(Function &F) const {
  FunctionSet Reached;
  Reached.insert(&F);
  addCallees(Reached);
  std::set<unsigned> Found;
  for (Function *Next : Reached)
    for (unsigned Number : Told.lookup(Next))
      Found.insert(Number);
  return {Found.begin(), Found.end()};
}

/// Returns the block into which all returns of F are merged. An item that comes
/// there by another way returns zero.
static BasicBlock *mergeReturns(Function &F) {
  BasicBlock *End = BasicBlock::Create(F.getContext(), "", &F);
  IRBuilder<> B(F.getEntryBlock().getTerminator());
  Type *Ty = F.getReturnType();
  AllocaInst *Result = Ty->isVoidTy() ? nullptr : createAlloca(B, Ty, Align());
  if (Result)
    B.CreateStore(Constant::getNullValue(Ty), Result);
  for (BasicBlock &Block : drop_end(F))
    if (auto *Return = dyn_cast<ReturnInst>(&Block.back())) {
      if (CallInst *Call = Block.getTerminatingMustTailCall())
        Call->setTailCall(false);
      B.SetInsertPoint(Return);
      if (Result)
        B.CreateStore(Return->getReturnValue(), Result);
      B.CreateBr(End);
      Return->eraseFromParent();
    }
  B.SetInsertPoint(End);
  B.CreateRet(Result ? B.CreateLoad(Ty, Result) : nullptr);
  return End;
}

/// Removes the blocks and the tests that turned out to be needless.
static void foldControlFlow(Function &F) {
  promoteAllocas(F, [](AllocaInst &) { return true; });
  for (BasicBlock *Block :
       to_vector(ReversePostOrderTraversal<Function *>(&F))) {
    SimplifyInstructionsInBlock(Block);
    ConstantFoldTerminator(Block, /*DeleteDeadConditions=*/true);
  }
  EliminateUnreachableBlocks(F);
  for (BasicBlock *Block : to_vector(ReversePostOrderTraversal<Function *>(&F)))
    MergeBlockIntoPredecessor(Block);
  for (BasicBlock &Block : F)
    SimplifyInstructionsInBlock(&Block);
}

void TrapExpander::endOutermost(Function &Given) {
  SmallVector<unsigned> Reached = sitesBelow(Given);
  // The kernel of a block gets its arguments from the device.
  bool HasState = J.Target.Failures == FailureReport::State &&
                  !Reached.empty() && isKernel(Given) &&
                  !Given.hasAddressTaken();
  Function &F = HasState ? withStateArgument(J, Given) : Given;

  BasicBlock &Entry = F.getEntryBlock();
  hoistAllocas(Entry);
  Entry.splitBasicBlock(Entry.getFirstNonPHIOrDbgOrAlloca());
  B.SetInsertPoint(Entry.getTerminator());
  AllocaInst *Cause = createAlloca(B, B.getInt32Ty(), Align(4));
  B.CreateStore(B.getInt32(0), Cause);
  storeCauses(F, Cause);
  BasicBlock *End = mergeReturns(F);
  Instruction *Return = End->getTerminator();
  leadTrapsToEnd(J, F, *Cause, *End);
  if (!Reached.empty()) {
    B.SetInsertPoint(Return);
    Value *Number = B.CreateLoad(B.getInt32Ty(), Cause);
    B.SetInsertPoint(SplitBlockAndInsertIfThen(
        B.CreateICmpUGT(Number, B.getInt32(UntoldSite)), Return, false));
    if (HasState)
      recordFailure(J, B, Number);
    else
      Printer.insert(B, Number, Reached);
  }
  foldControlFlow(F);
}

void TrapExpander::run() {
  FunctionSet Trapping = functionsReaching(J.M, isTrap);
  if (Trapping.empty())
    return;
  Inliner(J, PastTraps)
      .flatten(Trapping.getArrayRef(), functionsReaching(J.M, isWait));
  if (J.IsTooLarge)
    return;

  // Only a device with function pointers has recursion, which is not inlined.
  Trapping = functionsReaching(J.M, isTrap);
  for (Function *F : functionsReaching(J.M, isWait))
    for (CallInst *Call : callsTo(*F))
      if (Trapping.contains(Call->getFunction()))
        return J.Diags.error(Call,
                             "'" + F->getName() +
                                 "' is recursive and waits for other "
                                 "work-items, which may have failed",
                             "write the recursion as a loop");
  for (Function *F : Trapping)
    if (!callsTo(*F).empty()) {
      if (!F->hasLocalLinkage() || F->hasAddressTaken())
        F = moveBehindWrapper(*F, ".checked");
      addCauseParameter(*F);
    }
  Trapping = functionsReaching(J.M, isTrap);
  numberSites(Trapping);
  // Only now does each caller have its own parameter.
  for (const SignatureChange &Change : Changes)
    for (CallInst *Call : Change.Calls)
      checkAfterCall(*Call, Change);
  Changes.clear();

  for (Function *F : Trapping)
    if (Causes.contains(F))
      returnFromCallee(*F);
    else
      endOutermost(*F);
  if (J.Target.Failures == FailureReport::State)
    for (const auto &[Number, Site] : Sites)
      addStateRecord(J.M, "site " + Twine(Number) + " " + Site.describe() +
                              (Site.Line ? utostr(Site.Line) : ""));
  removeDeadCode(J);
}

void lowerTraps(Job &J) {
  if (!J.Target.KeepTraps)
    TrapExpander(J).run();
}

} // namespace spirv_legalize
