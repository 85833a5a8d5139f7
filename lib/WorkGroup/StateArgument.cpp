#include "WorkGroup/StateArgument.h"
#include "Kernel/BuiltinCalls.h"
#include "Kernel/Device.h"
#include "Kernel/Marks.h"
#include "Support/Signatures.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace spirv_legalize {

constexpr unsigned StateVersion = 1;

/// The offsets in the buffer.
enum : unsigned { CountAt = 0, SiteAt = 4, ItemAt = 8, StateBytes = 32 };

Function *addStateArgument(Job &J, Function &Kernel) {
  LLVMContext &Context = J.M.getContext();
  IRBuilder<> B(Context);
  SmallVector<Type *> Params(Kernel.getFunctionType()->params());
  Params.push_back(B.getPtrTy(GlobalSpace));
  SignatureChange Change(Kernel,
                         FunctionType::get(B.getVoidTy(), Params, false));
  assert(Change.Calls.empty() && "a kernel that is called has a wrapper");
  Function &New = Change.New;
  J.markChanged(New);
  New.getArg(Params.size() - 1)->setName("state");
  // Each of these lists has an entry for each parameter.
  auto Append = [&](StringRef List, Metadata *Entry) {
    if (MDNode *Old = New.getMetadata(List)) {
      SmallVector<Metadata *> Entries(Old->operands());
      Entries.push_back(Entry);
      New.setMetadata(List, MDNode::get(Context, Entries));
    }
  };
  Append("kernel_arg_addr_space",
         ConstantAsMetadata::get(B.getInt32(GlobalSpace)));
  Append("spirv.ParameterDecorations", MDNode::get(Context, {}));
  for (auto [List, Text] : {std::pair("kernel_arg_access_qual", "none"),
                            {"kernel_arg_type", "uint*"},
                            {"kernel_arg_base_type", "uint*"},
                            {"kernel_arg_type_qual", ""},
                            {"kernel_arg_name", "state"}})
    Append(List, MDString::get(Context, Text));
  return &New;
}

void recordFailure(const Job &J, IRBuilderBase &B, Value *Number) {
  Function &Kernel = *B.GetInsertBlock()->getParent();
  auto Field = [&](unsigned Offset) {
    return B.CreateConstGEP1_32(B.getInt8Ty(),
                                Kernel.getArg(Kernel.arg_size() - 1), Offset);
  };
  Value *Earlier = B.CreateAtomicRMW(
      AtomicRMWInst::Add, Field(CountAt), B.getInt32(1), Align(4),
      AtomicOrdering::Monotonic,
      B.getContext().getOrInsertSyncScopeID(ScopeNames[Device]));
  B.SetInsertPoint(SplitBlockAndInsertIfThen(B.CreateIsNull(Earlier),
                                             &*B.GetInsertPoint(), false));
  B.CreateAlignedStore(Number, Field(SiteAt), Align(4));
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Value *Id = callBuiltin(B, Builtin::GlobalId, J.Types.indexType(),
                            B.getInt32(Axis));
    B.CreateAlignedStore(B.CreateZExt(Id, B.getInt64Ty()),
                         Field(ItemAt + 8 * Axis), Align(8));
  }
}

void describeState(Job &J, ArrayRef<Function *> Kernels,
                   const SiteTable &Sites) {
  std::string Text;
  auto Add = [&](const Twine &Record) { Text += Record.str() + '\0'; };
  Add("version " + Twine(StateVersion));
  Add("size " + Twine(StateBytes));
  for (Function *Kernel : Kernels)
    Add("kernel " + Kernel->getName());
  for (const auto &[Number, Site] : Sites)
    Add("site " + Twine(Number) + " " + Site.describe() +
        (Site.Line ? utostr(Site.Line) : ""));
  Text.resize(alignTo(Text.size() + 1, 4));
  Constant *Words = ConstantDataArray::getRaw(
      Text, Text.size() / 4, Type::getInt32Ty(J.M.getContext()));
  // The kernel's name makes it differ from that of a module that is linked in.
  auto *Description = new GlobalVariable(
      J.M, Words->getType(), true, GlobalValue::ExternalLinkage, Words,
      StatePrefix + Kernels[0]->getName(), nullptr, GlobalValue::NotThreadLocal,
      ConstantSpace);
  Description->setAlignment(Align(4));
}

} // namespace spirv_legalize
