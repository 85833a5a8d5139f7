#include "Legalize/Rewrite/Carriers.h"
#include "Kernel/Storage.h"
#include "Legalize/Rewrite/Memory.h"

using namespace llvm;

namespace spirv_legalize {

Type *Carriers::storageOf(Type *Ty) const {
  Ty = Types.heldAs(Ty);
  if (!InKernel || !Types.needsCarrier(Ty, true))
    return nullptr;
  if (!Ty->isIntegerTy())
    return asKernelArgument(
        storageFor(Types, Ty, Types.ModuleLayout.getABITypeAlign(Ty)));
  if (Layout.count(Ty) == 1)
    return nullptr;
  unsigned Bits = Ty->getIntegerBitWidth();
  return asKernelArgument(storageType(
      Types, (Bits > 64 ? alignTo(Bits, 64) : PowerOf2Ceil(Bits)) / 8,
      Align(8)));
}

/// An aggregate holds no pointer, so an address travels as a number.
Type *Carriers::fieldFor(Type *LeafTy) const {
  if (!LeafTy->isPointerTy())
    return Types.LimbBits < 32 ? LeafTy : widenByteTriple(LeafTy);
  return Types.addressCarrier();
}

Type *Carriers::carrierOf(Type *Ty) const {
  Ty = Types.heldAs(Ty);
  if (!Types.needsCarrier(Ty, InKernel))
    return Ty;
  LLVMContext &Context = Ty->getContext();
  if (storageOf(Ty))
    return PointerType::get(Context, 0);
  if (Ty->isIntegerTy(1) || !Layout.count(Ty))
    return Type::getInt8Ty(Context);
  if (Ty->isIntegerTy()) {
    Shape Form = Layout.shapeOf(Ty);
    if (Form.Count == 1)
      return Form.LimbTy;
    return ArrayType::get(Form.LimbTy, Form.Count);
  }
  if (!Layout.hasMembers(Ty))
    return fieldFor(Ty);
  SmallVector<Type *> Fields = Layout.typesOf(Ty);
  for (Type *&Field : Fields)
    Field = fieldFor(Field);
  return StructType::get(Context, Fields);
}

FunctionType *Carriers::signatureOf(FunctionType *Old) const {
  SmallVector<Type *> Params;
  for (Type *Param : Old->params())
    Params.push_back(carrierOf(Param));
  Type *Result = Old->getReturnType();
  Result = Layout.count(Result) ? carrierOf(Result)
                                : Type::getVoidTy(Old->getContext());
  return FunctionType::get(Result, Params, Old->isVarArg());
}

AttributeSet Carriers::attributesOf(Type *Ty, AttributeSet Old) const {
  LLVMContext &Context = Ty->getContext();
  if (!Types.needsCarrier(Ty, InKernel))
    return Old.removeAttribute(Context, Attribute::Returned);
  AttrBuilder Kept(Context);
  if (Type *Storage = storageOf(Ty)) {
    Kept.addByValAttr(Storage);
    Kept.addAlignmentAttr(Types.DeviceLayout.getABITypeAlign(Storage));
  } else if (Ty->isIntegerTy() && Layout.count(Ty) == 1 && !InKernel) {
    for (Attribute::AttrKind Kind : {Attribute::ZExt, Attribute::SExt})
      if (Old.hasAttribute(Kind))
        Kept.addAttribute(Kind);
  }
  return AttributeSet::get(Context, Kept);
}

AttributeList Carriers::attributesOf(FunctionType *Old,
                                     AttributeList Attributes) const {
  LLVMContext &Context = Old->getContext();
  SmallVector<AttributeSet> Params;
  for (auto [At, Param] : enumerate(Old->params()))
    Params.push_back(attributesOf(Param, Attributes.getParamAttrs(At)));
  AttributeSet OfFunction =
      Attributes.getFnAttrs().removeAttribute(Context, Attribute::AllocSize);
  // Kernels now read their arguments from memory, and pointers may be numbers.
  if (InKernel || !OfFunction.getMemoryEffects().doesNotAccessMemory())
    OfFunction = OfFunction.removeAttribute(Context, Attribute::Memory);
  return AttributeList::get(
      Context, OfFunction,
      attributesOf(Old->getReturnType(), Attributes.getRetAttrs()), Params);
}

Value *Carriers::packArgument(LimbBuilder &B, ValueTable &Values, Value *V,
                              AttributeSet Attributes) const {
  Value *Carrier = packResult(B, Values, V, Attributes);
  return Carrier ? Carrier : B.getInt8(0);
}

Value *Carriers::packResult(LimbBuilder &B, ValueTable &Values, Value *V,
                            AttributeSet Attributes) const {
  Type *Ty = V->getType(), *CarrierTy = carrierOf(Ty);
  if (CarrierTy == Ty)
    return Values.whole(V);
  bool Signed = Attributes.hasAttribute(Attribute::SExt);
  if (Ty->isIntegerTy() && CarrierTy->isIntegerTy() &&
      (Signed || Attributes.hasAttribute(Attribute::ZExt)))
    return Values.extended(V, Signed)[0];

  Leaves Fields(Values.raw(V));
  for (Value *&Field : Fields) {
    Type *FieldTy = fieldFor(Field->getType());
    if (Field->getType()->isPointerTy())
      Field = B.CreateBitCast(
          B.Insert(new PtrToIntInst(Field, Types.indexType())), FieldTy);
    else if (FieldTy != Field->getType())
      Field = widenByteTriple(B, Field);
  }
  return Fields.empty() ? nullptr : Layout.join(B, CarrierTy, Fields);
}

Leaves Carriers::unpack(LimbBuilder &B, Value *Carrier, Type *Ty) const {
  if (!Layout.count(Ty))
    return {};
  if (Type *Storage = storageOf(Ty))
    return MemoryAccess(B, Layout, Carrier,
                        Types.DeviceLayout.getABITypeAlign(Storage), nullptr)
        .load(Ty);
  if (Ty->isIntegerTy(1))
    return {B.CreateTrunc(Carrier, Ty)};
  Leaves Fields = Layout.split(B, Carrier);
  for (auto [Field, LeafTy] : zip_equal(Fields, Layout.typesOf(Ty))) {
    if (LeafTy->isPointerTy() && Field->getType() != LeafTy)
      Field =
          B.CreateIntToPtr(B.CreateBitCast(Field, Types.indexType()), LeafTy);
    else
      Field = narrowToLeaf(B, Field, LeafTy);
  }
  return Fields;
}

} // namespace spirv_legalize
