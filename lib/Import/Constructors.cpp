// No device runs the constructor of a global. If LLVM can run one now, its
// result becomes the initializer. Any other is dropped if nothing reads a
// variable that it can reach, and refused otherwise.

#include "Import/Steps.h"
#include "Kernel/Builtins.h"
#include "Kernel/Replace.h"
#include "Support/Reachable.h"
#include "llvm/ADT/SetVector.h"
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
  SetVector<const Value *> Unconstructed;
  auto Settle = [&](Function *Constructor) {
    DenseSet<const Value *> Reached =
        findReachable(ArrayRef<const Value *>(Constructor));
    // Another module's function can reach what this one exports.
    bool CallsOut = any_of(Reached, [](const Value *V) {
      return isa<Function>(V) && !isProvided(*cast<Function>(V));
    });
    SmallVector<const Value *> Variables;
    for (GlobalVariable &Variable : J.M.globals())
      if (!Variable.isConstant() &&
          (Reached.contains(&Variable) ||
           (CallsOut && Variable.hasExternalLinkage() &&
            Variable.hasInitializer())))
        Variables.push_back(&Variable);
    J.markChanged(*Constructor);
    if (any_of(Variables,
               [&](const Value *V) { return Unconstructed.contains(V); }) ||
        !evaluate(J.M, *Constructor))
      Unconstructed.set_union(Variables);
  };
  optimizeGlobalCtorsList(J.M, [&](uint32_t, Function *Constructor) {
    for_each(partsOf(*Constructor), Settle);
    return true;
  });
  GlobalVariable *List = J.M.getNamedGlobal("llvm.global_ctors");
  auto Refuse = [&](const Value *At) {
    J.Diags.error(At,
                  "a kernel reads a global whose constructor must run, which "
                  "no device does",
                  "give each global a constant initializer");
  };
  if (List->getValueType()->getArrayNumElements())
    Refuse(List);
  List->eraseFromParent();

  // Only now, because a new initializer may point to another variable.
  bool IsLibrary = none_of(J.M, isKernel);
  SmallVector<const Value *> Exported;
  for (GlobalValue &Global : J.M.global_values())
    if (!Global.isDeclaration() && !Global.isDiscardableIfUnused() &&
        (IsLibrary || isa<Function>(Global)))
      Exported.push_back(&Global);
  DenseSet<const Value *> Read = findReachable(Exported);
  for (const Value *Variable : Unconstructed)
    if (Read.contains(Variable))
      Refuse(Variable);
}

} // namespace spirv_legalize
