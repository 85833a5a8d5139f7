#include "Kernel/State.h"
#include "Kernel/Device.h"
#include "Kernel/KernelParameters.h"
#include "Kernel/Marks.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"

using namespace llvm;

namespace spirv_legalize {

constexpr unsigned StateVersion = 1;
constexpr StringLiteral SizeRecord = "size ", HeapRecord = "heap ";

void addStateRecord(Module &M, const Twine &Record) {
  M.getOrInsertNamedMetadata(StateMark)->addOperand(
      MDNode::get(M.getContext(), MDString::get(M.getContext(), Record.str())));
}

void setStateSize(Module &M, uint64_t Bytes) {
  addStateRecord(M, SizeRecord + Twine(Bytes));
}

void addStateHeaps(Module &M, uint64_t Bytes, bool AreKept) {
  addStateRecord(M, HeapRecord + Twine(Bytes) + (AreKept ? " kept" : ""));
  setStateSize(M, HeapsRecordEnd);
}

uint64_t reservedStateBytes(const Module &M) {
  auto IsOfHeaps = [](const MDNode *Record) {
    auto *Text = Record->getNumOperands()
                     ? dyn_cast_or_null<MDString>(Record->getOperand(0))
                     : nullptr;
    return Text && Text->getString().starts_with(HeapRecord);
  };
  const NamedMDNode *Records = M.getNamedMetadata(StateMark);
  if (Records && any_of(Records->operands(), IsOfHeaps))
    return HeapsRecordEnd;
  return RecordBytes;
}

Function &withStateArgument(Job &J, Function &Kernel) {
  if (Kernel.getMetadata(StateMark))
    return Kernel;
  Function &New =
      appendKernelParameter(J, Kernel, GlobalSpace, "state", "uint*");
  New.setMetadata(StateMark, MDNode::get(J.M.getContext(), {}));
  addStateRecord(J.M, "kernel " + New.getName());
  return New;
}

static void addDescription(Job &J) {
  NamedMDNode *Records = J.M.getNamedMetadata(StateMark);
  if (!Records)
    return;
  std::string Size = (SizeRecord + Twine(RecordBytes)).str(), Others;
  for (const MDNode *Record : Records->operands())
    for (const MDOperand &Operand : Record->operands())
      if (auto *String = dyn_cast_or_null<MDString>(Operand.get())) {
        if (String->getString().starts_with(SizeRecord))
          Size = String->getString();
        else
          Others += String->getString().str() + '\0';
      }
  std::string Text =
      "version " + utostr(StateVersion) + '\0' + Size + '\0' + Others;
  Records->eraseFromParent();
  auto Kernel =
      find_if(J.M, [](Function &F) { return F.getMetadata(StateMark); });
  if (Kernel == J.M.end())
    return;
  J.markChanged(*Kernel);
  Text.resize(alignTo(Text.size() + 1, 4));
  Constant *Words = ConstantDataArray::getRaw(
      Text, Text.size() / 4, Type::getInt32Ty(J.M.getContext()));
  // With the kernel's name in it, two descriptions survive a link, and are
  // refused.
  auto *Description = new GlobalVariable(
      J.M, Words->getType(), true, GlobalValue::ExternalLinkage, Words,
      StatePrefix + Kernel->getName(), nullptr, GlobalValue::NotThreadLocal,
      ConstantSpace);
  Description->setAlignment(Align(4));
}

void describeState(Job &J) {
  addDescription(J);
  if (count_if(J.M.globals(), [](GlobalVariable &Variable) {
        return Variable.getName().starts_with(StatePrefix);
      }) > 1)
    J.Diags.error(nullptr,
                  "parts of the module were legalized apart, and each "
                  "describes a state argument of its own",
                  "link the modules before they are legalized");
}

} // namespace spirv_legalize
