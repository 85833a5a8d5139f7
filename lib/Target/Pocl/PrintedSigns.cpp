// The flags `+` and space only concern signed conversions, but pocl applies
// them to all. So `%+u` becomes `%u`.

#include "Kernel/Builtins.h"
#include "Target/Steps.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

static std::string withoutUnsignedSigns(StringRef Format) {
  std::string Result;
  for (size_t At = 0; (At = Format.find('%')) != StringRef::npos;) {
    size_t Letter = Format.find_first_not_of("-+ #0123456789.vhl", At + 1);
    if (Letter == StringRef::npos)
      break;
    Result += Format.take_front(At);
    for (char C : Format.slice(At, Letter + 1))
      if ((C != '+' && C != ' ') || !StringRef("ouxX").contains(Format[Letter]))
        Result += C;
    Format = Format.drop_front(Letter + 1);
  }
  return Result + Format.str();
}

void dropUnsignedSigns(Job &J) {
  for (Function &F : J.M)
    for (Instruction &I : instructions(F)) {
      CallInst *Call = asPrintfCall(I);
      StringRef Format;
      if (!Call || !getConstantStringInfo(
                       Call->getArgOperand(0)->stripPointerCasts(), Format))
        continue;
      std::string Plain = withoutUnsignedSigns(Format);
      if (Plain == Format)
        continue;
      J.markRewritten(I);
      Call->setArgOperand(
          0, IRBuilder<>(Call).CreateGlobalString(
                 Plain, "legalize.string",
                 Call->getArgOperand(0)->getType()->getPointerAddressSpace()));
    }
}

} // namespace spirv_legalize
