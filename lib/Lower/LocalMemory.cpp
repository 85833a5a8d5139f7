// pocl gives each work-group its own copy of a local array only if the array is
// named KERNEL.something and the kernel itself uses it. No device initializes
// one.

#include "Lower/Constants.h"
#include "Lower/Steps.h"
#include "Support/Functions.h"
#include "Target/Builtins.h"
#include "Target/Device.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;

namespace spirv_legalize {

constexpr unsigned LocalMemoryFence = 1;

static GlobalVariable *asLocalArray(const Constant *C) {
  const auto *Variable = dyn_cast<GlobalVariable>(C);
  return Variable && Variable->getAddressSpace() == LocalSpace &&
                 Variable->hasInitializer()
             ? const_cast<GlobalVariable *>(Variable)
             : nullptr;
}

static void addLocalArrays(Instruction &I, SetVector<GlobalVariable *> &Found) {
  for (Value *Operand : I.operands())
    if (isa<Constant>(Operand) && !isa<ConstantData>(Operand))
      containsConstant(cast<Constant>(Operand), [&](const Constant *Part) {
        if (GlobalVariable *Array = asLocalArray(Part))
          Found.insert(Array);
        return false;
      });
}

static SetVector<GlobalVariable *> localArraysOf(Function &F) {
  SetVector<GlobalVariable *> Found;
  for (Instruction &I : instructions(F))
    addLocalArrays(I, Found);
  return Found;
}

/// The first item of the group fills the arrays, and all wait for it.
static void
initialize(Job &J, Function &Kernel,
           ArrayRef<std::pair<GlobalVariable *, Constant *>> Arrays) {
  IRBuilder<> B(&*Kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Value *Position = ConstantInt::get(J.Types.indexType(), 0);
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Position = B.CreateOr(
        callBuiltin(B, "get_local_id", Position->getType(), B.getInt32(Axis)),
        Position);
  Value *IsFirst = B.CreateIsNull(Position);
  CallInst *Barrier =
      callBuiltin(B, "barrier", B.getVoidTy(), B.getInt32(LocalMemoryFence),
                  "u", Effects::Collective);
  B.SetInsertPoint(SplitBlockAndInsertIfThen(IsFirst, Barrier, false));
  for (auto [Array, Contents] : Arrays) {
    Value *Size = ConstantInt::get(
        J.Types.indexType(),
        J.Types.ModuleLayout.getTypeAllocSize(Contents->getType()));
    if (Contents->isNullValue()) {
      B.CreateMemSet(Array, B.getInt8(0), Size, Array->getAlign());
      continue;
    }
    auto *Source = new GlobalVariable(
        J.M, Contents->getType(), true, GlobalValue::InternalLinkage, Contents,
        "legalize.initial", nullptr, GlobalValue::NotThreadLocal,
        ConstantSpace);
    B.CreateMemCpy(Array, Array->getAlign(), Source, Align(1), Size);
  }
}

static void giveOwnArrays(Job &J, Function &Kernel,
                          const DenseMap<GlobalVariable *, unsigned> &Kernels) {
  std::string Prefix = (Kernel.getName() + ".").str();
  ValueToValueMapTy Copies;
  SmallVector<std::pair<GlobalVariable *, Constant *>> ToFill;
  for (GlobalVariable *Array : localArraysOf(Kernel)) {
    Constant *Contents = Array->getInitializer();
    bool IsFilled = !isa<UndefValue>(Contents);
    if (!IsFilled && Kernels.lookup(Array) == 1 &&
        Array->getName().starts_with(Prefix))
      continue;
    Type *Ty = Array->getValueType();
    J.markRewritten("local array", Ty);
    auto *Copy =
        new GlobalVariable(J.M, Ty, false, GlobalValue::InternalLinkage,
                           UndefValue::get(Ty), Prefix + Array->getName(),
                           Array, GlobalValue::NotThreadLocal, LocalSpace);
    Copy->setAlignment(Array->getPointerAlignment(J.Types.ModuleLayout));
    Copy->copyMetadata(Array, 0);
    Copies[Array] = Copy;
    if (IsFilled)
      ToFill.push_back({Copy, Contents});
  }
  if (Copies.empty())
    return;
  J.markChanged(Kernel);
  for (Instruction &I : instructions(Kernel))
    for (Use &Operand : I.operands())
      if (auto *C = dyn_cast<Constant>(Operand))
        Operand = MapValue(C, Copies);
  if (!ToFill.empty())
    initialize(J, Kernel, ToFill);
}

void lowerLocalMemory(Job &J) {
  if (none_of(J.M.globals(),
              [](GlobalVariable &Variable) { return asLocalArray(&Variable); }))
    return;
  FunctionSet Users = functionsReaching(J.M, [](Instruction &I) {
    SetVector<GlobalVariable *> Found;
    addLocalArrays(I, Found);
    return !Found.empty();
  });
  SmallVector<Function *> Kernels(
      make_filter_range(Users, [](Function *F) { return isKernel(*F); }));
  Users.remove_if([](Function *F) { return isKernel(*F); });
  bool Inlined = false;
  DenseMap<GlobalVariable *, unsigned> KernelsUsing;
  for (Function *Kernel : Kernels) {
    if (inlineCalls(*Kernel, Users)) {
      J.markChanged(*Kernel);
      Inlined = true;
    }
    for (Instruction &I : instructions(*Kernel))
      if (isa<CallInst>(I) &&
          Users.contains(cast<CallInst>(I).getCalledFunction()))
        J.Diags.error(&I, "a recursive function uses a local array",
                      "pass it a pointer to the array");
    for (GlobalVariable *Array : localArraysOf(*Kernel))
      ++KernelsUsing[Array];
  }
  if (Inlined)
    eraseUnused(Users);
  for (Function *Kernel : Kernels)
    giveOwnArrays(J, *Kernel, KernelsUsing);
  for (GlobalVariable *Array : make_first_range(KernelsUsing)) {
    Array->removeDeadConstantUsers();
    if (Array->use_empty())
      Array->eraseFromParent();
  }
}

} // namespace spirv_legalize
