#include "Support/Sources.h"
#include "Support/Functions.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace spirv_legalize {

SmallVector<Use *> returnedBy(Function &F) {
  SmallVector<Use *> Results;
  for (BasicBlock &Block : F)
    if (isa<ReturnInst>(Block.back()))
      append_range(Results, make_pointer_range(Block.back().operands()));
  return Results;
}

SmallVector<Use *> sourcesOf(Value &V) {
  SmallVector<Use *> Sources;
  if (auto *Parameter = dyn_cast<Argument>(&V)) {
    for (CallInst *Call : callsTo(*Parameter->getParent()))
      if (Parameter->getArgNo() < Call->arg_size())
        Sources.push_back(&Call->getArgOperandUse(Parameter->getArgNo()));
  } else if (auto *Call = dyn_cast<CallInst>(&V);
             Call && Call->getCalledFunction()) {
    return returnedBy(*Call->getCalledFunction());
  } else if (isa<PHINode, SelectInst>(V)) {
    append_range(Sources, make_pointer_range(drop_begin(
                              cast<User>(V).operands(), isa<SelectInst>(V))));
  }
  return Sources;
}

} // namespace spirv_legalize
