// No device runs the constructor of a global, so it runs now, and its result
// becomes the initializer. One that cannot is dropped if nothing reads a
// variable that it can reach, and refused otherwise.

#include "Import/Constructors/Interpreter.h"
#include "Import/Steps.h"
#include "Kernel/Builtins.h"
#include "Support/Reachable.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/CtorUtils.h"
#include "llvm/Transforms/Utils/Evaluator.h"

using namespace llvm;

namespace spirv_legalize {

/// Returns why that is not possible, if it is not. LLVM's evaluator comes
/// first, because the variables then keep their types.
static std::string evaluate(Module &M, Function &Constructor) {
  if (Constructor.isDeclaration())
    return "is not defined";
  Evaluator Machine(M.getDataLayout(), nullptr);
  Constant *Result = nullptr;
  if (!Machine.EvaluateFunction(&Constructor, Result,
                                SmallVector<Constant *, 0>()))
    return interpret(Constructor.front().front(),
                     [](GlobalVariable &, bool) { return true; });
  for (auto [Variable, Contents] : Machine.getMutatedInitializers())
    Variable->setInitializer(Contents);
  return "";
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
  if (!J.M.getNamedGlobal("llvm.global_ctors"))
    return;
  // Each with the reason.
  MapVector<const Value *, std::string> Unconstructed;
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
    auto *Earlier = find_if(
        Variables, [&](const Value *V) { return Unconstructed.count(V); });
    std::string Cause = Earlier == Variables.end() ? evaluate(J.M, *Constructor)
                                                   : Unconstructed[*Earlier];
    if (!Cause.empty())
      for (const Value *Variable : Variables)
        Unconstructed.insert({Variable, Cause});
  };
  optimizeGlobalCtorsList(J.M, [&](uint32_t, Function *Constructor) {
    for_each(partsOf(*Constructor), Settle);
    return true;
  });
  GlobalVariable *List = J.M.getNamedGlobal("llvm.global_ctors");
  auto Refuse = [&](const Value *At, StringRef Cause) {
    J.Diags.error(At,
                  "a kernel reads a global whose constructor must run, which "
                  "no device does, and it cannot "
                  "run now because it " +
                      Cause,
                  "give each global a constant initializer");
  };
  if (List->getValueType()->getArrayNumElements())
    Refuse(List, "takes arguments");
  List->eraseFromParent();

  // Only now, because a new initializer may point to another variable.
  bool IsLibrary = none_of(J.M, isKernel);
  SmallVector<const Value *> Exported;
  for (GlobalValue &Global : J.M.global_values())
    if (!Global.isDeclaration() && !Global.isDiscardableIfUnused() &&
        (IsLibrary || isa<Function>(Global)))
      Exported.push_back(&Global);
  DenseSet<const Value *> Read = findReachable(Exported);
  for (auto &[Variable, Cause] : Unconstructed)
    if (Read.contains(Variable))
      Refuse(Variable, Cause);
}

} // namespace spirv_legalize
