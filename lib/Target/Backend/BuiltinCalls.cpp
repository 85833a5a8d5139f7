// Back ends 20 and 21 leave SPIR-V's spelling of a query as an import, and 20
// does so with some of OpenCL's. They know the variables behind these calls.

#include "Kernel/BuiltinCalls.h"
#include "Kernel/Device.h"
#include "Kernel/Marks.h"
#include "Kernel/Replace.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

static Value *loadInPlaceOf(LimbBuilder &B, Instruction &I) {
  auto &Call = cast<CallInst>(I);
  Module &M = *I.getModule();
  std::string Name = variableNameOf(queryOf(I));
  Type *Ty =
      Call.arg_empty() ? I.getType() : FixedVectorType::get(I.getType(), 3);
  LoadInst *Whole = B.CreateLoad(Ty, M.getOrInsertGlobal(Name, Ty, [&] {
    return new GlobalVariable(M, Ty, true, GlobalValue::ExternalLinkage,
                              nullptr, Name, nullptr,
                              GlobalValue::NotThreadLocal, InputSpace);
  }));
  Whole->setMetadata(GuardedMark, I.getMetadata(GuardedMark));
  return Call.arg_empty()
             ? Whole
             : B.CreateExtractElement(Whole, Call.getArgOperand(0));
}

void loadBuiltinVariables(Job &J) {
  replaceInstructions(
      J,
      [](Instruction &I) {
        BuiltinInfo Info = describeCall(I);
        return Info.Kind == BuiltinKind::Query ||
               (Info.Kind == BuiltinKind::AxisQuery && Info.IsSpirv);
      },
      loadInPlaceOf);
}

} // namespace spirv_legalize
