// Gives each work-item the bytes of its heap, and passes their address down to
// the allocator. A small heap is a variable of the kernel. A large one is the
// item's share of the state argument, as docs/abi.md describes.

#include "Kernel/BuiltinCalls.h"
#include "Kernel/DeadCode.h"
#include "Kernel/FailureSite.h"
#include "Kernel/Heap.h"
#include "Kernel/PassDown.h"
#include "Kernel/State.h"
#include "Memory/Steps.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace spirv_legalize {

static Value *findHeapInState(Job &J, IRBuilderBase &B, Value *State) {
  Type *Index = J.Types.indexType();
  auto Read = [&](unsigned Offset) {
    return B.CreateLoad(Index,
                        B.CreateConstGEP1_32(B.getInt8Ty(), State, Offset));
  };
  Value *Item = callBuiltin(B, Builtin::GlobalLinearId, Index, {});
  Instruction *Next = &*B.GetInsertPoint();
  B.SetInsertPoint(SplitBlockAndInsertIfThen(
      B.CreateICmpUGE(Item, Read(HeapCountAt)), Next, true));
  FailureSite{"the state argument has no heap for it (see spvl_reserve_heaps)",
              ""}
      .createTrap(B);
  B.SetInsertPoint(Next);
  Value *Offset = B.CreateMul(Item, ConstantInt::get(Index, J.Target.HeapSize));
  return B.CreateGEP(B.getInt8Ty(), State, B.CreateAdd(Offset, Read(HeapsAt)));
}

static void warnOfLargeGroups(Job &J, Function &Start, unsigned Size) {
  constexpr unsigned RoomOnPocl = 6 << 20, UsualGroupSize = 1024;
  if (!J.Target.mayRunOn(Driver::Pocl) || RoomOnPocl / Size >= UsualGroupSize)
    return;
  FunctionSet Waiting = functionsReaching(J.M, isCollective);
  for (Function *F : functionsAsking(Start))
    if (isKernel(*F) && Waiting.contains(F))
      J.Diags.warning(
          F,
          "pocl keeps the private heaps of a work-group on one stack, and may "
          "crash above " +
              Twine(RoomOnPocl / Size) + " work-items",
          "launch smaller work-groups, or pass a --heap-size above " +
              Twine(MaxPrivateHeapSize));
}

void provideHeaps(Job &J) {
  Function *Start = J.M.getFunction(HeapStartName);
  if (!Start || !Start->isDeclaration() || Start->use_empty())
    return;
  for (Function *F : functionsAsking(*Start))
    if (F->hasAddressTaken() || F->isVarArg())
      return J.Diags.error(
          F,
          "the function uses the heap, and is variadic or called through a "
          "pointer",
          "call it by its name, or leave out SPV_INTEL_function_pointers");
  bool IsKept = Start->hasFnAttribute(KeptHeapAttribute);
  unsigned Size = heapSizeFor(J);
  if (!J.Target.keepsHeapsInState())
    warnOfLargeGroups(J, *Start, Size);
  else
    addStateHeaps(J.M, J.Target.HeapSize, IsKept);
  passDown(*Start, [&](Function &Given) {
    Function &Kernel =
        J.Target.keepsHeapsInState() ? withStateArgument(J, Given) : Given;
    J.markChanged(Kernel);
    hoistAllocas(Kernel.getEntryBlock());
    IRBuilder<> B(&*Kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    Value *Heap =
        J.Target.keepsHeapsInState()
            ? findHeapInState(J, B, Kernel.getArg(Kernel.arg_size() - 1))
            : createAlloca(B, ArrayType::get(B.getInt64Ty(), Size / 8),
                           Align(16));
    // The allocator's three words. The last counts the bytes of the stack.
    for (unsigned Word = IsKept ? 2 : 0; Word < 3; ++Word)
      B.CreateStore(B.getInt32(0),
                    B.CreateConstGEP1_32(B.getInt32Ty(), Heap, Word));
    return B.CreateAddrSpaceCast(Heap, B.getPtrTy());
  });
  removeDeadCode(J);
}

} // namespace spirv_legalize
