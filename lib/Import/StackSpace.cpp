// AdaptiveCpp's data layout puts the stack into the generic address space.
// SPIR-V has no generic variables, so each becomes a private one and a cast.

#include "Import/Steps.h"
#include "Kernel/Device.h"
#include "Kernel/Replace.h"
#include "Support/Functions.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace spirv_legalize {

void moveStackToPrivateSpace(Job &J) {
  auto IsGenericVariable = [](Instruction &I) {
    return isa<AllocaInst>(I) && isGeneric(&I);
  };
  replaceInstructions(J, IsGenericVariable, [](LimbBuilder &B, Instruction &I) {
    auto &Old = cast<AllocaInst>(I);
    AllocaInst *New = B.CreateAlloca(Old.getAllocatedType(), PrivateSpace,
                                     Old.getArraySize());
    New->setAlignment(Old.getAlign());
    eraseLifetimeMarkers(Old);
    return B.CreateAddrSpaceCast(New, Old.getType());
  });
  // The later steps make variables where the layout says.
  if (J.M.getDataLayout().getAllocaAddrSpace() != GenericSpace)
    return;
  SmallVector<StringRef> Parts(split(J.M.getDataLayoutStr(), '-'));
  llvm::erase(Parts, "A4");
  J.markRewritten("address space of the stack",
                  PointerType::get(J.M.getContext(), GenericSpace));
  J.M.setDataLayout(join(Parts, "-"));
}

} // namespace spirv_legalize
