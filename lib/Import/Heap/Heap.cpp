// Links the allocator, lib/Runtime/Heap, into a module that needs it. An alloca
// that cannot have a fixed place takes its bytes from the far end of that heap:
//
//   %a = alloca i32, i64 %n
//
// becomes
//
//   %a = call ptr @legalizeGrowStack(i64 4 * %n, i64 4)   ; null is a failure
//
// and the function gives those bytes back when it returns.

#include "Kernel/Heap.h"
#include "Import/Heap/Escapes.h"
#include "Import/Library/Bitcode.h"
#include "Import/Steps.h"
#include "Kernel/Device.h"
#include "Kernel/FailureSite.h"
#include "Kernel/Replace.h"
#include "Support/Functions.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace spirv_legalize {

static CallInst *callAllocator(IRBuilderBase &B, StringRef Name, Type *Result,
                               ArrayRef<Value *> Args) {
  SmallVector<Type *> Params(map_range(Args, std::mem_fn(&Value::getType)));
  return B.CreateCall(B.GetInsertBlock()->getModule()->getOrInsertFunction(
                          Name, FunctionType::get(Result, Params, false)),
                      Args);
}

static void growStack(Job &J, AllocaInst &Variable) {
  J.markRewritten(Variable);
  IRBuilder<> B(&Variable);
  uint64_t Each = std::clamp<uint64_t>(
      J.Types.ModuleLayout.getTypeAllocSize(Variable.getAllocatedType()), 1,
      MaxHeapSize);
  // With this limit the product cannot wrap, and is still too large.
  Value *Count = B.CreateBinaryIntrinsic(
      Intrinsic::umin,
      B.CreateZExtOrTrunc(Variable.getArraySize(), B.getInt64Ty()),
      B.getInt64(MaxHeapSize));
  Value *Place = callAllocator(B, "legalizeGrowStack", B.getPtrTy(),
                               {B.CreateMul(Count, B.getInt64(Each)),
                                B.getInt64(Variable.getAlign().value())});
  FailureSite Site = FailureSite::at(
      Variable,
      "the heap has no room for a variable-length array (see --heap-size)");
  B.SetInsertPoint(
      SplitBlockAndInsertIfThen(B.CreateIsNull(Place), &Variable, true));
  Site.createTrap(B);
  eraseLifetimeMarkers(Variable);
  Variable.replaceAllUsesWith(Place);
  Variable.eraseFromParent();
}

static void lowerGrowingStack(Job &J, Function &F) {
  SmallVector<AllocaInst *> Growing;
  for (Instruction &I : instructions(F))
    if (auto *Variable = dyn_cast<AllocaInst>(&I);
        Variable && Variable->getAddressSpace() == PrivateSpace &&
        needsGrowingStack(J, *Variable))
      Growing.push_back(Variable);
  if (Growing.empty())
    return;
  hoistAllocas(F.getEntryBlock());
  IRBuilder<> B(F.getContext());
  auto Save = [&] {
    return callAllocator(B, "legalizeSaveStack", B.getPtrTy(), {});
  };
  auto Restore = [&](Value *Top) {
    callAllocator(B, "legalizeRestoreStack", B.getVoidTy(), Top);
  };
  B.SetInsertPoint(&*find_if(F.getEntryBlock(), [](Instruction &I) {
    return !isa<AllocaInst>(I) || !cast<AllocaInst>(I).isStaticAlloca();
  }));
  Value *AtEntry = Save();
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    B.SetInsertPoint(&I);
    if (isa<ReturnInst>(I))
      Restore(AtEntry);
    if (intrinsicOf(I) == Intrinsic::stacksave)
      I.replaceAllUsesWith(Save());
    else if (intrinsicOf(I) == Intrinsic::stackrestore)
      Restore(I.getOperand(0));
    else
      continue;
    I.eraseFromParent();
  }
  for (AllocaInst *Variable : Growing)
    growStack(J, *Variable);
}

void linkHeap(Job &J) {
  auto IsCalled = [&](StringRef Name) { return !callsTo(J.M, Name).empty(); };
  bool Allocates =
      IsCalled("legalizeAllocate") || IsCalled("legalizeReallocate");
  // Without an allocation, only null and the blocks of constructors are freed.
  if (!Allocates)
    for (CallInst *Release : callsTo(J.M, "legalizeRelease"))
      Release->eraseFromParent();
  if (!willHaveKernel(J))
    return;
  SmallVector<HeapEscape> Escapes;
  if (Allocates)
    Escapes = findHeapEscapes(J.M, !J.Target.RefusesUndefined);
  if (!J.Target.keepsHeapsInState())
    for (auto [At, How] : Escapes)
      J.Diags.error(At, "a pointer into the work-item's private heap " + How,
                    "pass a --heap-size above " + Twine(MaxPrivateHeapSize) +
                        ", which puts the heaps in global memory");
  for (Function &F : J.M)
    lowerGrowingStack(J, F);
  if (!Allocates && !IsCalled("legalizeGrowStack"))
    return;
  linkNeeded(J, readLibrary(LibraryPart::Heap, J.M));
  answerLibrary(J.M, "legalizeHeapSize", heapSizeFor(J));
  if (Function *Start = J.M.getFunction(HeapStartName);
      Start && !Escapes.empty())
    Start->addFnAttr(KeptHeapAttribute);
}

} // namespace spirv_legalize
