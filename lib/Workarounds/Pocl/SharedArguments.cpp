// pocl gives all items one copy of a kernel's byval argument. A kernel that may
// write to it first makes its own.

#include "Support/Functions.h"
#include "Target/Builtins.h"
#include "Workarounds/Workarounds.h"

using namespace llvm;

namespace spirv_legalize {

static bool isOnlyRead(Value &Address) {
  SetVector<Value *> Derived;
  Derived.insert(&Address);
  for (size_t At = 0; At < Derived.size(); ++At)
    for (Use &U : Derived[At]->uses()) {
      auto *Call = dyn_cast<CallInst>(U.getUser());
      Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      unsigned Operand = U.getOperandNo();
      if (isa<LoadInst, ICmpInst>(U.getUser()) ||
          (Call && Call->isArgOperand(&U) && Call->onlyReadsMemory(Operand) &&
           Call->doesNotCapture(Operand)))
        continue;
      if (isa<GetElementPtrInst, PHINode, SelectInst, AddrSpaceCastInst>(
              U.getUser()))
        Derived.insert(U.getUser());
      else if (Callee && !Callee->isDeclaration() &&
               Operand < Callee->arg_size())
        Derived.insert(Callee->getArg(Operand));
      else
        return false;
    }
  return true;
}

void copyWrittenArguments(Job &J) {
  IRBuilder<> B(J.M.getContext());
  for (Function &F : J.M)
    for (Argument &Parameter : F.args()) {
      if (!isKernel(F) || !Parameter.hasByValAttr() ||
          Parameter.getType() != B.getPtrTy() || isOnlyRead(Parameter))
        continue;
      Type *Ty = Parameter.getParamByValType();
      J.markRewritten("written argument", Ty);
      Align Alignment = Parameter.getParamAlign().value_or(
          J.Types.ModuleLayout.getABITypeAlign(Ty));
      insertAfterDefinition(B, &Parameter);
      Value *Copy = createAlloca(
          B, Ty, std::max(Alignment, J.Types.ModuleLayout.getABITypeAlign(Ty)));
      Parameter.replaceAllUsesWith(Copy);
      B.CreateMemCpy(
          Copy, Alignment, &Parameter, Alignment,
          ConstantInt::get(J.Types.indexType(),
                           J.Types.ModuleLayout.getTypeAllocSize(Ty)));
    }
}

} // namespace spirv_legalize
