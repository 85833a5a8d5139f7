// No device runs the constructor of a global. One whose work LLVM can do now
// becomes an initializer, and one whose variables no kernel reads goes.

#include "Cpu/Steps.h"
#include "Lower/Replace.h"
#include "Support/Reachable.h"
#include "llvm/Transforms/Utils/CtorUtils.h"
#include "llvm/Transforms/Utils/Evaluator.h"

using namespace llvm;

namespace spirv_legalize {

/// A program on a device has no end, and no streams to set up.
static bool onlyServesHost(Instruction &I) {
  Function *Callee =
      isa<CallInst>(I) ? cast<CallInst>(I).getCalledFunction() : nullptr;
  return Callee && Callee->isDeclaration() &&
         is_contained({"__cxa_atexit", "atexit", "_ZNSt8ios_base4InitC1Ev"},
                      Callee->getName());
}

static bool evaluate(Module &M, Function &Constructor) {
  Evaluator Machine(M.getDataLayout(), nullptr);
  Constant *Result = nullptr;
  if (Constructor.isDeclaration() ||
      !Machine.EvaluateFunction(&Constructor, Result,
                                SmallVector<Constant *, 0>()))
    return false;
  for (auto [Variable, Contents] : Machine.getMutatedInitializers())
    Variable->setInitializer(Contents);
  return true;
}

/// clang calls those of a file's variables one after another.
static SmallVector<Function *> partsOf(Function &Constructor) {
  SmallVector<Function *> Parts;
  for (Instruction &I : instructions(Constructor)) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (Call && Call->arg_empty() && Call->getCalledFunction())
      Parts.push_back(Call->getCalledFunction());
    else if (!isa<ReturnInst>(I))
      return {&Constructor};
  }
  return Constructor.isDeclaration() ? SmallVector<Function *>{&Constructor}
                                     : Parts;
}

void lowerConstructors(Job &J) {
  replaceInstructions(
      J, onlyServesHost, [](LimbBuilder &, Instruction &I) -> Value * {
        return I.getType()->isVoidTy() ? nullptr
                                       : Constant::getNullValue(I.getType());
      });
  if (!J.M.getNamedGlobal("llvm.global_ctors"))
    return;
  SmallVector<const Value *> Callable;
  for (Function &F : J.M)
    if (!F.isDeclaration() && !F.isDiscardableIfUnused())
      Callable.push_back(&F);
  DenseSet<const Value *> Read = findReachable(Callable), Unconstructed;
  auto Settle = [&](Function *Constructor) {
    SmallVector<const Value *> Variables;
    for (const Value *V : findReachable(ArrayRef<const Value *>(Constructor)))
      if (isa<GlobalVariable>(V) && !cast<GlobalVariable>(V)->isConstant())
        Variables.push_back(V);
    auto AnyIn = [&](const DenseSet<const Value *> &Set) {
      return any_of(Variables, [&](const Value *V) { return Set.contains(V); });
    };
    J.markChanged(*Constructor);
    if (!AnyIn(Unconstructed) && evaluate(J.M, *Constructor))
      return true;
    Unconstructed.insert(Variables.begin(), Variables.end());
    return !AnyIn(Read);
  };
  optimizeGlobalCtorsList(J.M, [&](uint32_t, Function *Constructor) {
    SmallVector<Function *> Parts = partsOf(*Constructor);
    return count_if(Parts, Settle) == ptrdiff_t(Parts.size());
  });
  if (GlobalVariable *List = J.M.getNamedGlobal("llvm.global_ctors");
      !List->getValueType()->getArrayNumElements())
    List->eraseFromParent();
}

} // namespace spirv_legalize
