#include "Kernel/PassDown.h"
#include "Kernel/Builtins.h"
#include "Support/Signatures.h"
#include <deque>

using namespace llvm;

namespace spirv_legalize {

Function *declarePlaceholder(Module &M, Type *Ty) {
  return Function::Create(FunctionType::get(Ty, false),
                          Function::ExternalLinkage, "legalize.placeholder", M);
}

FunctionSet functionsAsking(Function &Placeholder) {
  return functionsReaching(*Placeholder.getParent(), [&](Instruction &I) {
    return calleeOf(I) == &Placeholder;
  });
}

void passDown(Function &Placeholder,
              function_ref<Value *(Function &)> Provide) {
  for (Function *F : functionsAsking(Placeholder))
    if (isKernel(*F) && !callsTo(*F).empty())
      moveBehindWrapper(*F, ".body");
  DenseMap<Function *, Value *> Own;
  std::deque<SignatureChange> Changes;
  for (Function *F : functionsAsking(Placeholder)) {
    forgetMemoryEffects(*F);
    Value *Given = nullptr;
    if (isKernel(*F)) {
      Given = Provide(*F);
    } else {
      makeInternal(*F);
      SmallVector<Type *> Params(F->getFunctionType()->params());
      Params.push_back(Placeholder.getReturnType());
      auto *Ty = FunctionType::get(F->getReturnType(), Params, false);
      Given = Changes.emplace_back(*F, Ty).New.getArg(Params.size() - 1);
    }
    Own[isa<Argument>(Given) ? cast<Argument>(Given)->getParent()
                             : cast<Instruction>(Given)->getFunction()] = Given;
  }
  for (const SignatureChange &Change : Changes)
    for (CallInst *Call : Change.Calls) {
      IRBuilder<> B(Call);
      SmallVector<Value *> Args(Call->args());
      Args.push_back(Own.lookup(Call->getFunction()));
      CallInst *New = Change.recreateCall(B, *Call, Args);
      forgetMemoryEffects(*New);
      Call->replaceAllUsesWith(New);
      Call->eraseFromParent();
    }
  for (CallInst *Call : callsTo(Placeholder)) {
    Call->replaceAllUsesWith(Own.lookup(Call->getFunction()));
    Call->eraseFromParent();
  }
  Placeholder.eraseFromParent();
}

} // namespace spirv_legalize
