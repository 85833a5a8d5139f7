#include "Kernel/FailureSite.h"
#include "Kernel/Builtins.h"
#include "Kernel/Marks.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;

namespace spirv_legalize {

std::string abridge(StringRef Text) {
  constexpr size_t MaxBytes = 240;
  size_t Size = std::min(Text.size(), MaxBytes);
  // The cut falls between the characters of UTF-8.
  while (Size && Size < Text.size() && (Text[Size] & 0xc0) == 0x80)
    --Size;
  std::string Line = Text.take_front(Size).str();
  for (char &Byte : Line)
    if (uint8_t(Byte) < ' ' || Byte == 0x7f)
      Byte = ' ';
  return Size < Text.size() ? Line + "..." : Line;
}

FailureSite FailureSite::at(const Instruction &I, const Twine &Cause) {
  for (const DILocation *Location = I.getDebugLoc().get(); Location;
       Location = Location->getInlinedAt())
    if (Location->getLine())
      return {Cause.str(), Location->getFilename().str(), Location->getLine()};
  const Function &F = *I.getFunction();
  StringRef Name = F.getName();
  Name.consume_back(".body");
  Name.consume_front("__clang_ocl_kern_imp_");
  // The report names the kernel anyway, whose body an entry is, as is the
  // function that clang makes of each kernel.
  const Function *Named = F.getParent()->getFunction(Name);
  return {Cause.str(), Named && isKernel(*Named) ? "" : demangle(Name.str())};
}

std::optional<FailureSite> FailureSite::of(const Instruction &Trap) {
  const MDNode *Node = Trap.getMetadata(FailureMark);
  if (!Node || Node->getNumOperands() != 4 ||
      !all_of(Node->operands(), [](const MDOperand &Operand) {
        return isa_and_nonnull<MDString>(Operand.get());
      }))
    return std::nullopt;
  auto Text = [&](unsigned At) {
    return cast<MDString>(Node->getOperand(At))->getString();
  };
  unsigned Line = 0, Is = Failure;
  if (Text(2).getAsInteger(10, Line) || Text(3).getAsInteger(10, Is) ||
      Is > NoFailure)
    return std::nullopt;
  return FailureSite{Text(0).str(), Text(1).str(), Line, Kind(Is)};
}

void FailureSite::attachTo(Instruction &Trap) const {
  LLVMContext &Context = Trap.getContext();
  SmallVector<Metadata *> Fields;
  for (const std::string &Text :
       {Cause, Place, std::to_string(Line), std::to_string(Is)})
    Fields.push_back(MDString::get(Context, Text));
  Trap.setMetadata(FailureMark, MDNode::get(Context, Fields));
}

void FailureSite::createTrap(IRBuilderBase &B) const {
  attachTo(*cast<Instruction>(
      B.CreateIntrinsic(B.getVoidTy(), Intrinsic::trap, {})));
}

std::string FailureSite::describe() const {
  if (Line)
    return Cause + " at " + abridge(Place) + ":";
  return Place.empty() ? Cause : Cause + " in '" + abridge(Place) + "'";
}

} // namespace spirv_legalize
