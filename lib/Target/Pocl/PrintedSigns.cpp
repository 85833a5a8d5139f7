// The flags `+` and space only concern signed conversions, but pocl applies
// them to all. So `%+u` becomes `%u`.

#include "Kernel/Builtins.h"
#include "Kernel/PrintfFormat.h"
#include "Target/Steps.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

static void dropSigns(Job &J, CallInst &Call) {
  StringRef Format = literalAt(Call.getArgOperand(0)).value_or("");
  std::string Plain = Format.str();
  SmallVector<Conversion> Conversions = conversionsOf(Call);
  for (const Conversion &Next : reverse(Conversions))
    for (const char &Flag : reverse(Next.Flags))
      if (StringRef("+ ").contains(Flag) &&
          StringRef("ouxX").contains(Next.letter()))
        Plain.erase(&Flag - Format.data(), 1);
  if (Plain == Format)
    return;
  J.markRewritten(Call);
  Call.setArgOperand(
      0, IRBuilder<>(&Call).CreateGlobalString(
             Plain, "legalize.string",
             Call.getArgOperand(0)->getType()->getPointerAddressSpace()));
}

void dropUnsignedSigns(Job &J) {
  for (Function &F : J.M)
    for (Instruction &I : instructions(F))
      if (CallInst *Call = asPrintfCall(I))
        dropSigns(J, *Call);
}

} // namespace spirv_legalize
