// pocl gives each work-group its own copy of a local array only if the array is
// named KERNEL.something and the kernel itself uses it. So functions that name
// one are inlined, and each kernel gets its own.

#include "Kernel/Builtins.h"
#include "Kernel/Constants.h"
#include "Kernel/Device.h"
#include "Kernel/Inliner.h"
#include "Target/Steps.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;

namespace spirv_legalize {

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

static void giveOwnArrays(Job &J, Function &Kernel,
                          const DenseMap<GlobalVariable *, unsigned> &Kernels) {
  std::string Prefix = (Kernel.getName() + ".").str();
  ValueToValueMapTy Copies;
  for (GlobalVariable *Array : localArraysOf(Kernel)) {
    if (Kernels.lookup(Array) == 1 && Array->getName().starts_with(Prefix))
      continue;
    Type *Ty = Array->getValueType();
    J.markRewritten("local array", Ty);
    auto *Copy =
        new GlobalVariable(J.M, Ty, false, GlobalValue::InternalLinkage,
                           Array->getInitializer(), Prefix + Array->getName(),
                           Array, GlobalValue::NotThreadLocal, LocalSpace);
    Copy->setAlignment(Array->getPointerAlignment(J.Types.ModuleLayout));
    Copy->copyMetadata(Array, 0);
    Copies[Array] = Copy;
  }
  if (Copies.empty())
    return;
  J.markChanged(Kernel);
  for (Instruction &I : instructions(Kernel))
    for (Use &Operand : I.operands())
      if (auto *C = dyn_cast<Constant>(Operand))
        Operand = MapValue(C, Copies);
}

void nameLocalArrays(Job &J) {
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
  Inliner(J, "pocl needs each local array in the kernel itself")
      .flatten(Kernels, Users);
  if (J.IsTooLarge)
    return;
  DenseMap<GlobalVariable *, unsigned> KernelsUsing;
  for (Function *Kernel : Kernels) {
    for (Instruction &I : instructions(*Kernel))
      if (isa<CallInst>(I) &&
          Users.contains(cast<CallInst>(I).getCalledFunction()))
        J.Diags.error(&I, "a recursive function uses a local array",
                      "pass it a pointer to the array");
    for (GlobalVariable *Array : localArraysOf(*Kernel))
      ++KernelsUsing[Array];
  }
  for (Function *Kernel : Kernels)
    giveOwnArrays(J, *Kernel, KernelsUsing);
  for (GlobalVariable *Array : make_first_range(KernelsUsing)) {
    Array->removeDeadConstantUsers();
    if (Array->use_empty())
      Array->eraseFromParent();
  }
}

} // namespace spirv_legalize
