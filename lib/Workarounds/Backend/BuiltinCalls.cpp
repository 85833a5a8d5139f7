// Back ends 20 and 21 leave SPIR-V's spelling of a query as an import, and 20
// does so with some of OpenCL's. They know the variables behind these calls.

#include "Lower/Replace.h"
#include "Target/Builtins.h"
#include "Target/Device.h"
#include "Workarounds/Workarounds.h"

using namespace llvm;

namespace spirv_legalize {

constexpr StringLiteral BuiltinPrefix = "__spirv_BuiltIn";

static Value *loadInPlaceOf(LimbBuilder &B, Instruction &I) {
  auto &Call = cast<CallInst>(I);
  Module &M = *I.getModule();
  std::string Name = (BuiltinPrefix + queriedVariable(I)).str();
  Type *Ty =
      Call.arg_empty() ? I.getType() : FixedVectorType::get(I.getType(), 3);
  Value *Whole = B.CreateLoad(Ty, M.getOrInsertGlobal(Name, Ty, [&] {
    return new GlobalVariable(M, Ty, true, GlobalValue::ExternalLinkage,
                              nullptr, Name, nullptr,
                              GlobalValue::NotThreadLocal, InputSpace);
  }));
  return Call.arg_empty()
             ? Whole
             : B.CreateExtractElement(Whole, Call.getArgOperand(0));
}

void loadBuiltinVariables(Job &J) {
  replaceInstructions(
      J,
      [](Instruction &I) {
        return isa<CallInst>(I) && !queriedVariable(I).empty();
      },
      loadInPlaceOf);
}

} // namespace spirv_legalize
