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

SmallVector<Instruction *> writersOf(Value &Address) {
  SmallVector<Instruction *> Writers;
  SetVector<Value *> Addresses;
  Addresses.insert(&Address);
  for (size_t At = 0; At < Addresses.size(); ++At)
    for (Use &U : Addresses[At]->uses()) {
      User *By = U.getUser();
      auto *Call = dyn_cast<CallInst>(By);
      Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      if (isa<StoreInst>(By)
              ? U.getOperandNo() == 1
              : isa<MemTransferInst>(By) && U.getOperandNo() == 0)
        Writers.push_back(cast<Instruction>(By));
      else if (isa<GEPOperator, PHINode, SelectInst, AddrSpaceCastOperator>(By))
        Addresses.insert(By);
      else if (Callee && !Callee->isDeclaration() &&
               U.getOperandNo() < Callee->arg_size())
        Addresses.insert(Callee->getArg(U.getOperandNo()));
    }
  return Writers;
}

} // namespace spirv_legalize
