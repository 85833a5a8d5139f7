#include "Kernel/KernelParameters.h"
#include "Support/Signatures.h"

using namespace llvm;

namespace spirv_legalize {

Function &appendKernelParameter(Job &J, Function &Kernel, unsigned Space,
                                StringRef Name, StringRef TypeName) {
  LLVMContext &Context = J.M.getContext();
  IRBuilder<> B(Context);
  SmallVector<Type *> Params(Kernel.getFunctionType()->params());
  Params.push_back(B.getPtrTy(Space));
  SignatureChange Change(Kernel,
                         FunctionType::get(B.getVoidTy(), Params, false));
  assert(Change.Calls.empty() && "a kernel that is called has a wrapper");
  Function &New = Change.New;
  J.markChanged(New);
  New.getArg(Params.size() - 1)->setName(Name);
  // Each of these lists has an entry for each parameter.
  auto Append = [&](StringRef List, Metadata *Entry) {
    if (MDNode *Old = New.getMetadata(List)) {
      SmallVector<Metadata *> Entries(Old->operands());
      Entries.push_back(Entry);
      New.setMetadata(List, MDNode::get(Context, Entries));
    }
  };
  Append("kernel_arg_addr_space", ConstantAsMetadata::get(B.getInt32(Space)));
  Append("spirv.ParameterDecorations", MDNode::get(Context, {}));
  for (auto [List, Text] :
       {std::pair<StringRef, StringRef>("kernel_arg_access_qual", "none"),
        {"kernel_arg_type", TypeName},
        {"kernel_arg_base_type", TypeName},
        {"kernel_arg_type_qual", ""},
        {"kernel_arg_name", Name}})
    Append(List, MDString::get(Context, Text));
  return New;
}

} // namespace spirv_legalize
