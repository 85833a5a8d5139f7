// pocl keeps an item's alloca in an array for the group, whose stride ignores
// the alignment. It aligns local and global variables to 128 bytes, whatever is
// asked.

#include "Kernel/AlignByHand.h"
#include "Kernel/Device.h"
#include "Kernel/Effects.h"
#include "Kernel/Storage.h"
#include "Target/Steps.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

static void padToAlignment(Job &J, AllocaInst &Alloca) {
  std::optional<TypeSize> Size = Alloca.getAllocationSize(J.Types.ModuleLayout);
  if (!Size || isAligned(Alloca.getAlign(), *Size) ||
      Alloca.getAllocatedType()->isTargetExtTy())
    return;
  J.markRewritten(Alloca);
  Alloca.setAllocatedType(storageType(
      J.Types, alignTo(*Size, Alloca.getAlign()), Alloca.getAlign()));
  Alloca.setOperand(0, ConstantInt::get(Alloca.getArraySize()->getType(), 1));
}

/// Where the contents lie is known only at run time, so they can only be zeros,
/// and no other module can find them.
static void realignGlobal(Job &J, GlobalVariable &Global) {
  Constant *Contents = Global.getInitializer();
  if (Global.hasLocalLinkage() &&
      (Contents->isNullValue() || isa<UndefValue>(Contents)))
    return alignByHand(J, Global);
  J.Diags.error(
      &Global,
      "pocl aligns a variable to at most 128 bytes, and this one's "
      "address is used as a number or kept in memory",
      "make it static and start it with zeros, or name another driver "
      "with --driver");
}

void realignVariables(Job &J) {
  for (Function &F : J.M)
    for (Instruction &I : instructions(F))
      if (auto *Alloca = dyn_cast<AllocaInst>(&I))
        padToAlignment(J, *Alloca);
  for (GlobalVariable &Global : make_early_inc_range(J.M.globals())) {
    if (Global.getAlign().valueOrOne() <= KeptAlignment ||
        Global.isDeclaration())
      continue;
    if (Global.getAddressSpace() == LocalSpace)
      alignByHand(J, Global);
    else if (!Global.isConstant() &&
             Global.getAddressSpace() != ConstantSpace &&
             PointerUses(Global).Escapes)
      realignGlobal(J, Global);
  }
}

} // namespace spirv_legalize
