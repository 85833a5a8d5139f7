#include "Import/PanicHandler.h"
#include "Import/RuntimeNames.h"
#include "Kernel/FailureSite.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace spirv_legalize {

/// The handler of `std` only writes to the error stream.
static bool hasOwnEffect(Function &F, LastingEffects &Effects) {
  FunctionSet Reached;
  Reached.insert(&F);
  addCallees(Reached);
  return none_of(Reached, [](Function *Next) { return isInRustStd(*Next); }) &&
         any_of(instructions(F),
                [&](Instruction &I) { return Effects.mayHaveAny(I); });
}

/// A handler cannot return, so it usually ends in `loop {}`.
static void endIdleLoops(Job &J, Function &F) {
  auto IsIdle = [](Instruction &I) {
    return !I.mayReadOrWriteMemory() ||
           (isa<IntrinsicInst>(I) && cast<CallInst>(I).arg_empty());
  };
  for (BasicBlock &Block : F) {
    SetVector<BasicBlock *> Chain;
    BasicBlock *Next = &Block;
    while (Next && all_of(*Next, IsIdle) && Chain.insert(Next))
      Next = Next->getSingleSuccessor();
    if (Next != &Block || Chain.empty())
      continue;
    Instruction &First = *Block.getFirstInsertionPt();
    J.markRewritten(First);
    IRBuilder<> B(&First);
    FailureSite::at(First, "panic").createTrap(B);
    changeToUnreachable(&First);
  }
}

PanicHandler::PanicHandler(Job &J, const FunctionSet &Panics) : J(J) {
  LastingEffects Effects = effectsBesideFailure();
  if (Function *Own = findPanicHandler(J.M); Own && hasOwnEffect(*Own, Effects))
    Handler = Own;
  for (Function *F : Panics)
    if (isRustPanic(*F) &&
        (F->isDeclaration() ? Handler != nullptr : hasOwnEffect(*F, Effects)))
      Leading.insert(F);
  for (size_t At = 0; At < Leading.size(); ++At)
    for (CallInst *Call : callsTo(*Leading[At]))
      if (Panics.contains(Call->getFunction()))
        Leading.insert(Call->getFunction());
  FunctionSet Running = Leading;
  if (Handler)
    Running.insert(Handler);
  addCallees(Running);
  for (Function *F : Running)
    if (F->doesNotReturn())
      endIdleLoops(J, *F);
}

Instruction &PanicHandler::runAt(CallInst &Call,
                                 const FailureSite &Site) const {
  Function *Panic = Call.getCalledFunction();
  if (!Leading.contains(Panic))
    return Call;
  if (!Panic->isDeclaration()) {
    Site.attachTo(Call);
    return *Call.getNextNode();
  }
  // Only `core` knows the layout of a `PanicInfo`.
  if (any_of(Handler->args(), [](Argument &Info) { return !Info.use_empty(); }))
    J.Diags.error(Handler,
                  "the panic handler reads its PanicInfo, and the part of "
                  "'core' that makes one is not in the module",
                  "compile with -Clto=fat");
  for (Argument &Info : Handler->args())
    Handler->removeParamAttrs(Info.getArgNo(),
                              AttributeFuncs::getUBImplyingAttributes());
  IRBuilder<> B(&Call);
  Site.attachTo(*createCall(
      B, *Handler,
      SmallVector<Value *>(map_range(Handler->getFunctionType()->params(),
                                     Constant::getNullValue))));
  return Call;
}

} // namespace spirv_legalize
