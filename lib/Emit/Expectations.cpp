#include "Emit/Expectations.h"
#include "Target/Builtins.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

void Expectations::noteSymbols(const Module &M) {
  for (const GlobalValue &Global : M.global_values())
    Symbols.insert(Global.getName());
}

void Expectations::noteCalls(Module &M) {
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      Atomics += I.isAtomic() || calledBuiltin(I).starts_with("__spirv_Atomic");
      for (Value *Operand : I.operands())
        if (isa<GlobalValue>(Operand))
          Callers.try_emplace(Operand->getName(), F.getName());
    }
}

} // namespace spirv_legalize
