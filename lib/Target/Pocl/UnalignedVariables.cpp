// pocl keeps an item's alloca in an array for the group, whose stride ignores
// the alignment. It aligns local and global variables to 128 bytes, whatever is
// asked.

#include "Kernel/Constants.h"
#include "Kernel/Device.h"
#include "Kernel/Effects.h"
#include "Kernel/Storage.h"
#include "Support/Functions.h"
#include "Target/AlignByHand.h"
#include "Target/Steps.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

constexpr Align KeptAlignment = Align::Constant<128>();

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

static void realign(Job &J, GlobalVariable &Old) {
  J.markRewritten("aligned variable", Old.getValueType());
  expandConstantsUnless(J, [&](ConstantExpr &Expression, Instruction &) {
    return !is_contained(Expression.operand_values(), &Old);
  });
  LimbBuilder B(Old.getContext());
  Type *Ty = roomFor(J.Types.ModuleLayout.getTypeAllocSize(Old.getValueType()),
                     *Old.getAlign(), B);
  GlobalVariable *Room = recreateGlobal(Old, Ty,
                                        Old.getAddressSpace() == LocalSpace
                                            ? UndefValue::get(Ty)
                                            : Constant::getNullValue(Ty),
                                        Old.getAddressSpace());
  Room->setAlignment(Align(1));
  for (Function &F : J.M) {
    Value *Place = nullptr;
    for (Instruction &I : instructions(F))
      if (is_contained(I.operand_values(), &Old)) {
        if (!Place) {
          B.SetInsertPoint(&*F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
          Place = alignInside(J.Types, B, Room, *Old.getAlign());
        }
        I.replaceUsesOfWith(&Old, Place);
      }
  }
  Old.replaceAllUsesWith(Room);
  Old.eraseFromParent();
}

/// Where the contents lie is known only at run time, so they can only be zeros,
/// and no other module can find them.
static void realignGlobal(Job &J, GlobalVariable &Global) {
  Constant *Contents = Global.getInitializer();
  if (Global.hasLocalLinkage() &&
      (Contents->isNullValue() || isa<UndefValue>(Contents)))
    return realign(J, Global);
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
      realign(J, Global);
    else if (!Global.isConstant() &&
             Global.getAddressSpace() != ConstantSpace &&
             PointerUses(Global).Escapes)
      realignGlobal(J, Global);
  }
}

} // namespace spirv_legalize
