#include "Emit/BackendLimits.h"
#include "Kernel/Builtins.h"
#include "Kernel/Constants.h"
#include "Kernel/Profile.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

static bool isFunction(const Constant *C) { return isa<Function>(C); }

std::optional<TranslatorConstruct>
findTranslatorConstruct(Module &M, const Options &Opts) {
  bool KeepsPointers = Profile(Opts).supports(Feature::FunctionPointers);
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      auto *Call = dyn_cast<CallInst>(&I);
      Builtin Id = builtinOf(I);
      if (Id == Builtin::EnqueueBlock)
        return {{&I, "the enqueuing of a block"}};
      if (Id >= Builtin::ReadImage && Id <= Builtin::OpImageWrite &&
          I.getOperand(0)->getType()->isPointerTy())
        return {{&I, "an image that is a plain pointer"}};
      if (KeepsPointers &&
          ((Call && Call->isIndirectCall()) ||
           any_of(Call ? Call->args() : I.operands(), [](Value *V) {
             return isa<Constant>(V) &&
                    containsConstant(cast<Constant>(V), isFunction);
           })))
        return {{&I, "a pointer to a function"}};
    }
  return std::nullopt;
}

} // namespace spirv_legalize
