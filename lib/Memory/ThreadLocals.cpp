// A work-item is the device's thread. So each thread-local variable becomes a
// part of one variable on the kernel's stack, whose address is passed down to
// the functions that need it:
//
//   @last = thread_local global i32 7
//   define void @f() { store i32 0, ptr @last ... }
//
// becomes
//
//   define void @f(ptr %locals) { store i32 0, ptr %locals ... }
//
// What cannot be treated so stays as it is, and is refused.

#include "Kernel/Builtins.h"
#include "Kernel/Constants.h"
#include "Kernel/DeadCode.h"
#include "Kernel/Device.h"
#include "Kernel/PassDown.h"
#include "Kernel/Replace.h"
#include "Memory/Steps.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace spirv_legalize {

/// Only a kernel can hold the variable, and only a direct call can pass it on.
static bool canLieOnStack(GlobalVariable &Variable, const VariableSet &Named) {
  Module &M = *Variable.getParent();
  return Variable.isThreadLocal() && Variable.hasInitializer() &&
         Variable.getAddressSpace() == PrivateSpace &&
         !Named.contains(&Variable) && any_of(M, isKernel) &&
         none_of(functionsReaching(Variable), [](Function *F) {
           return F->hasAddressTaken() || F->isVarArg();
         });
}

static void initialize(Job &J, IRBuilderBase &B, GlobalVariable &Variable,
                       Value *Place) {
  Constant *Contents = Variable.getInitializer();
  const DataLayout &DL = J.Types.ModuleLayout;
  Align Alignment = Variable.getPointerAlignment(DL);
  Value *Size = ConstantInt::get(J.Types.indexType(),
                                 DL.getTypeAllocSize(Contents->getType()));
  if (!Contents->getType()->isAggregateType()) {
    B.CreateAlignedStore(Contents, Place, Alignment);
  } else if (Contents->isNullValue()) {
    B.CreateMemSet(Place, B.getInt8(0), Size, Alignment);
  } else {
    auto *First = new GlobalVariable(J.M, Contents->getType(), true,
                                     GlobalValue::InternalLinkage, Contents,
                                     Variable.getName() + ".first");
    First->setAlignment(Alignment);
    B.CreateMemCpy(Place, Alignment, First, Alignment, Size);
  }
}

void lowerThreadLocals(Job &J) {
  if (none_of(J.M.globals(), std::mem_fn(&GlobalVariable::isThreadLocal)))
    return;
  replaceInstructions(
      J,
      [](Instruction &I) {
        return intrinsicOf(I) == Intrinsic::threadlocal_address;
      },
      [](LimbBuilder &, Instruction &I) { return I.getOperand(0); });
  const DataLayout &DL = J.Types.ModuleLayout;
  VariableSet Named = variablesInInitializers(J.M);
  MapVector<GlobalVariable *, uint64_t> Offsets;
  uint64_t Size = 0;
  Align Alignment;
  for (GlobalVariable &Variable : J.M.globals())
    if (canLieOnStack(Variable, Named)) {
      Alignment = std::max(Alignment, Variable.getPointerAlignment(DL));
      Offsets[&Variable] = Size =
          alignTo(Size, Variable.getPointerAlignment(DL));
      Size +=
          std::max<uint64_t>(DL.getTypeAllocSize(Variable.getValueType()), 1);
    }
  if (Offsets.empty())
    return;

  expandConstantsUnless(J, [](ConstantExpr &Expression, Instruction &) {
    return !Expression.isThreadDependent();
  });
  IRBuilder<> B(J.M.getContext());
  Function *Locals = declarePlaceholder(J.M, B.getPtrTy());
  for (auto &Entry : Offsets) {
    J.markRewritten("thread-local variable", Entry.first->getValueType());
    replaceInEachFunction(J, *Entry.first, [&](LimbBuilder &Here) {
      return Here.CreateConstInBoundsGEP1_32(
          B.getInt8Ty(), Here.CreateCall(Locals), Entry.second);
    });
  }
  passDown(*Locals, [&](Function &Kernel) {
    J.markChanged(Kernel);
    B.SetInsertPointPastAllocas(&Kernel);
    Value *All =
        createAlloca(B, ArrayType::get(B.getInt8Ty(), Size), Alignment);
    for (auto [Variable, Offset] : Offsets)
      initialize(J, B, *Variable,
                 B.CreateConstInBoundsGEP1_32(B.getInt8Ty(), All, Offset));
    return All;
  });
  for (GlobalVariable *Variable : make_first_range(Offsets)) {
    makeInternal(*Variable);
  }
  removeDeadCode(J);
}

} // namespace spirv_legalize
