#include "Kernel/Leaves.h"

using namespace llvm;

namespace spirv_legalize {

uint64_t memberCount(Type *Ty) {
  return Ty->isStructTy()  ? Ty->getStructNumElements()
         : Ty->isArrayTy() ? Ty->getArrayNumElements()
                           : laneCount(Ty);
}

Type *memberType(Type *Ty, uint64_t Index) {
  return Ty->getContainedType(Ty->isStructTy() ? Index : 0);
}

size_t LeafLayout::count(Type *Ty) const {
  Ty = Types.heldAs(Ty);
  if (Ty->isIntegerTy())
    return shapeOf(Ty).Count;
  if (!hasMembers(Ty))
    return 1;
  if (!Ty->isStructTy())
    return memberCount(Ty) * count(memberType(Ty, 0));
  if (auto Known = Counts.find(Ty); Known != Counts.end())
    return Known->second;
  size_t Total = 0;
  for (Type *Field : Ty->subtypes())
    Total += count(Field);
  return Counts[Ty] = Total;
}

SmallVector<Type *> LeafLayout::typesOf(Type *Ty) const {
  Ty = Types.heldAs(Ty);
  if (Ty->isIntegerTy())
    return SmallVector<Type *>(count(Ty), shapeOf(Ty).LimbTy);
  if (!hasMembers(Ty))
    return {Ty};
  SmallVector<Type *> All;
  for (size_t At = 0, Total = count(Ty); All.size() < Total; ++At)
    All.append(typesOf(memberType(Ty, At)));
  return All;
}

size_t LeafLayout::offsetOf(Type *Ty, ArrayRef<unsigned> Path) const {
  size_t Offset = 0;
  for (unsigned Index : Path) {
    if (Ty->isStructTy())
      for (Type *Field : Ty->subtypes().take_front(Index))
        Offset += count(Field);
    else
      Offset += Index * count(memberType(Ty, 0));
    Ty = memberType(Ty, Index);
  }
  return Offset;
}

Leaves LeafLayout::ofConstant(Constant *C) const {
  Type *Ty = C->getType();
  if (isa<UndefValue>(C) && !Ty->isTargetExtTy())
    C = Constant::getNullValue(Ty);
  if (Types.heldAs(Ty) != Ty)
    return ofConstant(ConstantExpr::getBitCast(C, Types.heldAs(Ty)));
  Leaves Result;
  if (hasMembers(Ty)) {
    for (size_t At = 0, Total = count(Ty); Result.size() < Total; ++At)
      Result.append(ofConstant(C->getAggregateElement(At)));
  } else if (Ty->isIntegerTy() && !Types.isLegal(Ty)) {
    // Sign extension lets small negative numbers count as short.
    Shape Form = shapeOf(Ty);
    APInt Number =
        cast<ConstantInt>(C)->getValue().sext(Form.Bits + Form.paddingBits());
    for (unsigned At = 0; At < Form.Count; ++At)
      Result.push_back(ConstantInt::get(
          Form.LimbTy,
          Number.extractBits(Form.limbBits(), At * Form.limbBits())));
  } else {
    Result.push_back(Ty->isVectorTy()
                         ? Constant::replaceUndefsWith(
                               C, Constant::getNullValue(Ty->getScalarType()))
                         : C);
  }
  return Result;
}

void forEachPath(Type *Ty, SmallVectorImpl<unsigned> &Path,
                 function_ref<void(Type *)> Visit) {
  if (!Ty->isAggregateType())
    return Visit(Ty);
  for (unsigned At = 0; At < memberCount(Ty); ++At) {
    Path.push_back(At);
    forEachPath(memberType(Ty, At), Path, Visit);
    Path.pop_back();
  }
}

static Value *buildVector(LimbBuilder &B, ArrayRef<Value *> Lanes) {
  Value *Vector =
      PoisonValue::get(FixedVectorType::get(Lanes[0]->getType(), Lanes.size()));
  for (auto [At, Lane] : enumerate(Lanes))
    Vector = B.CreateInsertElement(Vector, Lane, B.getInt32(At));
  return Vector;
}

static Leaves lanesOf(LimbBuilder &B, Value *Vector) {
  Leaves Lanes;
  for (unsigned At = 0; At < laneCount(Vector->getType()); ++At)
    Lanes.push_back(B.CreateExtractElement(Vector, B.getInt32(At)));
  return Lanes;
}

Leaves LeafLayout::split(LimbBuilder &B, Value *Whole) const {
  Type *Ty = Whole->getType();
  if (!hasMembers(Ty))
    return Ty->isIntegerTy() ? toLimbs(B, Whole) : Leaves{Whole};
  Leaves Result;
  if (Ty->isVectorTy()) {
    for (Value *Lane : lanesOf(B, Whole))
      Result.append(split(B, Lane));
    return Result;
  }
  SmallVector<unsigned> Path;
  forEachPath(Ty, Path, [&](Type *) {
    Result.append(split(B, B.CreateExtractValue(Whole, Path)));
  });
  return Result;
}

Value *LeafLayout::join(LimbBuilder &B, Type *Ty, LeavesRef Value) const {
  if (!hasMembers(Ty))
    return Value.size() == 1 ? Value[0] : fromLimbs(B, Ty, Value);
  auto Next = [&](Type *Member) {
    return join(B, Member, takeLeaves(Value, count(Member)));
  };
  if (Ty->isVectorTy()) {
    Leaves Lanes;
    while (!Value.empty())
      Lanes.push_back(Next(Ty->getScalarType()));
    return buildVector(B, Lanes);
  }
  llvm::Value *Whole = Constant::getNullValue(Ty);
  SmallVector<unsigned> Path;
  forEachPath(Ty, Path, [&](Type *Member) {
    Whole = B.CreateInsertValue(Whole, Next(Member), Path);
  });
  return Whole;
}

Leaves LeafLayout::toLanes(LimbBuilder &B, Type *Ty, LeavesRef Vector) const {
  return Ty->isVectorTy() && !hasMembers(Ty) ? lanesOf(B, Vector[0])
                                             : Leaves(Vector);
}

Leaves LeafLayout::fromLanes(LimbBuilder &B, Type *Ty, LeavesRef Lanes) const {
  return Ty->isVectorTy() && !hasMembers(Ty) ? Leaves{buildVector(B, Lanes)}
                                             : Leaves(Lanes);
}

Limbs LeafLayout::toLimbs(LimbBuilder &B, Value *Scalar) const {
  Shape Form = shapeOf(B.getIntNTy(bitsOf(Scalar)));
  if (Form.Count == 1)
    return {B.CreateBitCast(Scalar, Form.LimbTy)};
  if (isa<ConstantData>(Scalar))
    return ofConstant(
        cast<Constant>(B.CreateBitCast(Scalar, B.getIntNTy(Form.Bits))));
  return lanesOf(B, B.CreateBitCast(
                        Scalar, FixedVectorType::get(Form.LimbTy, Form.Count)));
}

Value *LeafLayout::fromLimbs(LimbBuilder &B, Type *Ty, LimbsRef Bits) const {
  // A bitcast of a constant vector would stay a constant expression.
  if (all_of(Bits, [](Value *Limb) { return isa<ConstantInt>(Limb); }))
    return B.CreateBitCast(
        joinLimbs(B, Bits, B.getIntNTy(Ty->getScalarSizeInBits())), Ty);
  return B.CreateBitCast(Bits.size() == 1 ? Bits[0] : buildVector(B, Bits), Ty);
}

Type *widenByteTriple(Type *Ty) {
  return isByteTriple(Ty) ? Type::getInt32Ty(Ty->getContext()) : Ty;
}

Value *widenByteTriple(LimbBuilder &B, Value *Leaf) {
  if (!isByteTriple(Leaf->getType()))
    return Leaf;
  Value *Zero = Constant::getNullValue(Leaf->getType());
  return B.Insert(new BitCastInst(
      B.CreateShuffleVector(Leaf, Zero, {0, 1, 2, 3}), B.getInt32Ty()));
}

Value *narrowToLeaf(LimbBuilder &B, Value *Wide, Type *LeafTy) {
  if (!isByteTriple(LeafTy) || Wide->getType() == LeafTy)
    return Wide;
  return B.CreateShuffleVector(
      B.CreateBitCast(Wide, FixedVectorType::get(B.getInt8Ty(), 4)), {0, 1, 2});
}

} // namespace spirv_legalize
