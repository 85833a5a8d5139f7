// In LLVM, a null pointer is the number 0, and no variable has that address.
// Neither holds for Mesa's private and local memory. So such a pointer is
// encoded where it becomes a number or goes into memory, and decoded where it
// comes back:
//
//   encode(p) = p == null ? 0 : p ^ Bias
//   decode(n) = n == 0 ? null : n ^ Bias
//
// The one number that this would turn into null gets the spare pointer, `Bias`.
// So each number that is kept in a pointer comes back unchanged. The other
// drivers have no bias, and fold both formulas away.

#include "Kernel/Constants.h"
#include "Kernel/Device.h"
#include "Kernel/Marks.h"
#include "Support/Functions.h"
#include "Target/Mesa/MesaAddresses.h"
#include "Target/Steps.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace spirv_legalize {

static void encode(MesaAddresses &Addresses, Use &Pointer) {
  auto &B = Addresses.B;
  B.SetInsertPoint(cast<Instruction>(Pointer.getUser()));
  if (isa<ConstantData>(Pointer)) {
    Pointer = Addresses.Zero;
    return;
  }
  Value *IsNull = B.CreateIsNull(Pointer);
  Value *Flipped = Addresses.flipBias(Pointer),
        *IsSpare = B.CreateICmpEQ(Flipped, Addresses.Zero);
  Flipped = B.CreateSelect(IsSpare, Addresses.flippedNull(), Flipped);
  Pointer = B.CreateSelect(IsNull, Addresses.Zero, Flipped);
}

static void decode(MesaAddresses &Addresses, Instruction &Pointer) {
  auto &B = Addresses.B;
  SmallVector<Use *> Uses(make_pointer_range(Pointer.uses()));
  insertAfterDefinition(B, &Pointer);
  Value *IsZero = B.CreateICmpEQ(&Pointer, Addresses.Zero);
  Value *Flipped = Addresses.flipBias(&Pointer),
        *IsSpare = B.CreateIsNull(Flipped);
  Flipped =
      B.CreateSelect(IsSpare, Addresses.flipBias(Addresses.Zero), Flipped);
  Value *Decoded = B.CreateSelect(
      IsZero, Constant::getNullValue(Pointer.getType()), Flipped);
  for (Use *U : Uses)
    *U = Decoded;
}

/// The pointer that I turns into bits, or makes of bits, if that matters.
static Value *convertedPointer(Instruction &I) {
  if (!isa<PtrToIntInst, IntToPtrInst, LoadInst, StoreInst>(I) ||
      I.getMetadata(EncodedMark) || I.getMetadata(FoldedAwayMark))
    return nullptr;
  Value *Pointer = isa<IntToPtrInst, LoadInst>(I) ? &I : I.getOperand(0);
  if (!Pointer->getType()->isPointerTy() ||
      !is_contained({PrivateSpace, LocalSpace},
                    Pointer->getType()->getPointerAddressSpace()))
    return nullptr;
  // Nothing sees the bits of a variable that could be a register.
  auto *Variable = dyn_cast_or_null<AllocaInst>(getLoadStorePointerOperand(&I));
  return Variable && isAllocaPromotable(Variable) ? nullptr : Pointer;
}

void encodeNullAddresses(Job &J) {
  // Narrower limbs are only for tests on the host.
  if (J.Target.LimbBits < 32)
    return;
  // Mesa builds no module that keeps the address of a function.
  if (any_of(J.M, [](Function &F) { return F.hasAddressTaken(); }))
    return;
  expandConstantsUnless(J, [](ConstantExpr &Expression, Instruction &) {
    return Expression.getOpcode() != Instruction::PtrToInt;
  });
  for (Function &F : J.M) {
    std::map<unsigned, MesaAddresses> BySpace;
    for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
      Value *Pointer = convertedPointer(*I);
      if (!Pointer)
        continue;
      J.markRewritten(*I);
      I->setMetadata(EncodedMark, MDNode::get(F.getContext(), {}));
      unsigned Space = Pointer->getType()->getPointerAddressSpace();
      MesaAddresses &Addresses =
          BySpace.try_emplace(Space, J.Types, F, Space).first->second;
      if (Pointer == I)
        decode(Addresses, *I);
      else
        encode(Addresses, I->getOperandUse(0));
    }
  }
}

} // namespace spirv_legalize
