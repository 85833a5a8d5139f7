#include "Legalize/Rewrite/Memory.h"
#include "Kernel/Storage.h"
#include "Legalize/Rewrite/BitCast.h"

using namespace llvm;

namespace spirv_legalize {

/// What holds for a whole access and for each part of it.
constexpr unsigned KeptMetadata[] = {
    LLVMContext::MD_alias_scope, LLVMContext::MD_noalias,
    LLVMContext::MD_nontemporal, LLVMContext::MD_invariant_load,
    LLVMContext::MD_access_group};

/// Lanes that are not whole bytes lie in memory as the bits of one integer.
Type *MemoryAccess::packedForm(Type *Ty) const {
  if (!Ty->isVectorTy() || !Ty->isIntOrIntVectorTy() ||
      Ty->getScalarSizeInBits() % 8 == 0)
    return nullptr;
  return B.getIntNTy(DL.getTypeSizeInBits(Ty));
}

Value *MemoryAccess::addressAt(uint64_t Offset) {
  return Offset ? B.CreateConstInBoundsGEP1_32(B.getInt8Ty(), Address, Offset)
                : Address;
}

Value *MemoryAccess::loadLeaf(Type *Ty, uint64_t Offset) {
  LoadInst *Load = B.CreateAlignedLoad(Ty, addressAt(Offset),
                                       commonAlignment(Alignment, Offset),
                                       Like && Like->isVolatile());
  if (Like)
    for (unsigned Kind : KeptMetadata)
      Load->setMetadata(Kind, Like->getMetadata(Kind));
  return Load;
}

void MemoryAccess::storeLeaf(Value *Leaf, uint64_t Offset) {
  StoreInst *Store = B.CreateAlignedStore(Leaf, addressAt(Offset),
                                          commonAlignment(Alignment, Offset),
                                          Like->isVolatile());
  for (unsigned Kind : KeptMetadata)
    Store->setMetadata(Kind, Like->getMetadata(Kind));
}

/// Covers the bytes that hold Bits with legal integers, largest first.
static void
forEachPiece(unsigned Bits,
             function_ref<void(unsigned From, unsigned Size)> Visit) {
  for (unsigned From = 0, End = alignTo(Bits, 8); From < End;) {
    unsigned Size = bit_floor(End - From);
    Visit(From, Size);
    From += Size;
  }
}

Value *MemoryAccess::loadLimb(Type *Ty, unsigned Bits, uint64_t Offset) {
  Value *Limb = Constant::getNullValue(Ty);
  forEachPiece(Bits, [&](unsigned From, unsigned Size) {
    Value *Piece = loadLeaf(B.getIntNTy(Size), Offset + From / 8);
    Limb = B.bitOr(Limb, B.shl(B.CreateZExtOrTrunc(Piece, Ty), From));
  });
  return Limb;
}

void MemoryAccess::storeLimb(Value *Limb, unsigned Bits, uint64_t Offset) {
  forEachPiece(Bits, [&](unsigned From, unsigned Size) {
    storeLeaf(B.field(Limb, From, B.getIntNTy(Size)), Offset + From / 8);
  });
}

Leaves MemoryAccess::load(Type *Ty, uint64_t Offset) {
  Ty = Layout.Types.heldAs(Ty);
  if (Type *Packed = packedForm(Ty))
    return castBits(B, Layout, Packed, load(Packed, Offset), Ty);
  Leaves Result;
  if (Layout.hasMembers(Ty)) {
    for (size_t At = 0, Total = Layout.count(Ty); Result.size() < Total; ++At)
      Result.append(
          load(memberType(Ty, At), Offset + memberOffset(DL, Ty, At)));
  } else if (Ty->isIntegerTy()) {
    Shape Form = Layout.shapeOf(Ty);
    for (unsigned At = 0; At < Form.Count; ++At)
      Result.push_back(loadLimb(Form.LimbTy, Form.bitsIn(At),
                                Offset + At * Form.limbBits() / 8));
  } else {
    Result.push_back(loadLeaf(Ty, Offset));
  }
  return Result;
}

void MemoryAccess::store(ValueTable &Values, Type *Ty, LeavesRef Value,
                         uint64_t Offset) {
  Ty = Layout.Types.heldAs(Ty);
  if (Type *Packed = packedForm(Ty))
    return store(Values, Packed, castBits(B, Layout, Ty, Value, Packed),
                 Offset);
  if (Layout.hasMembers(Ty)) {
    for (size_t At = 0; !Value.empty(); ++At) {
      Type *Member = memberType(Ty, At);
      store(Values, Member, takeLeaves(Value, Layout.count(Member)),
            Offset + memberOffset(DL, Ty, At));
    }
  } else if (Ty->isIntegerTy()) {
    Shape Form = Layout.shapeOf(Ty);
    for (auto [At, Limb] : enumerate(Value)) {
      unsigned Bits = Form.bitsIn(At);
      storeLimb(Bits % 8 ? Values.extendLimb(Limb, Bits, false) : Limb, Bits,
                Offset + At * Form.limbBits() / 8);
    }
  } else {
    storeLeaf(Value[0], Offset);
  }
}

} // namespace spirv_legalize
