// Back ends 20 and 21 leave SPIR-V's spelling of a query as an import, and 20
// does so with some of OpenCL's. They know the variables behind these calls.

#include "Lower/Replace.h"
#include "Target/Builtins.h"
#include "Target/Device.h"
#include "Workarounds/Workarounds.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace spirv_legalize {

constexpr StringLiteral BuiltinPrefix = "__spirv_BuiltIn";

/// The variable that I reads by a call, without that prefix, or an empty
/// string.
static StringRef variableBehind(Instruction &I) {
  StringRef Name = calledBuiltin(I);
  if (Name.consume_front(BuiltinPrefix)) {
    Name.consume_back("KHR");
    return Name;
  }
  return StringSwitch<StringRef>(Name)
      .Case("get_enqueued_num_sub_groups", "NumEnqueuedSubgroups")
      .Case("get_global_linear_id", "GlobalLinearId")
      .Case("get_local_linear_id", "LocalInvocationIndex")
      .Case("get_max_sub_group_size", "SubgroupMaxSize")
      .Case("get_num_sub_groups", "NumSubgroups")
      .Case("get_sub_group_id", "SubgroupId")
      .Case("get_sub_group_local_id", "SubgroupLocalInvocationId")
      .Case("get_sub_group_size", "SubgroupSize")
      .Case("get_work_dim", "WorkDim")
      .Default({});
}

static Value *loadInPlaceOf(LimbBuilder &B, Instruction &I) {
  auto &Call = cast<CallInst>(I);
  Module &M = *I.getModule();
  std::string Name = (BuiltinPrefix + variableBehind(I)).str();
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
      J, [](Instruction &I) { return !variableBehind(I).empty(); },
      loadInPlaceOf);
}

} // namespace spirv_legalize
