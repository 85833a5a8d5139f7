// SPIR-V carries no data layout. Where a device would lay a type out otherwise
// than the module does, addresses count bytes and arguments are plain storage.

#include "Lower/Replace.h"
#include "Lower/Steps.h"
#include "Target/Builtins.h"
#include "Target/Limits.h"
#include "Target/Storage.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

static bool hasOwnOffsets(const Legality &Types, GetElementPtrInst &Address) {
  return !Types.isPortable(Address.getSourceElementType()) &&
         !isInBuiltinVariable(&Address);
}

static Value *toByteAddress(const Legality &Types, LimbBuilder &B,
                            GetElementPtrInst &Address) {
  const DataLayout &DL = Types.ModuleLayout;
  IntegerType *IndexTy = Types.indexType();
  APInt Fixed(IndexTy->getBitWidth(), 0);
  Value *Offset = B.getInt(Fixed);
  for (auto Step = gep_type_begin(Address); Step != gep_type_end(Address);
       ++Step) {
    Value *Index = Step.getOperand();
    if (StructType *Struct = Step.getStructTypeOrNull()) {
      Fixed += DL.getStructLayout(Struct)->getElementOffset(
          cast<ConstantInt>(Index)->getZExtValue());
      continue;
    }
    APInt Stride = APInt(64, Step.getSequentialElementStride(DL))
                       .trunc(Fixed.getBitWidth());
    Index = B.CreateSExtOrTrunc(Index, IndexTy);
    Offset =
        B.add(Offset, Stride.isPowerOf2() ? B.shl(Index, Stride.logBase2())
                                          : B.mul(Index, B.getInt(Stride)));
  }
  Offset = B.add(Offset, B.getInt(Fixed));
  if (isZero(Offset))
    return Address.getPointerOperand();
  return B.CreateGEP(B.getInt8Ty(), Address.getPointerOperand(), Offset, "",
                     Address.isInBounds());
}

static void lowerAddresses(Job &J) {
  const Legality &Types = J.Types;
  auto IsBad = [&](Value *Index) { return !Types.isIndex(Index->getType()); };
  replaceScalars(
      J,
      [&](Instruction &I) {
        auto *Address = dyn_cast<GetElementPtrInst>(&I);
        return Address &&
               (!Address->hasIndices() || hasOwnOffsets(Types, *Address) ||
                any_of(Address->indices(), IsBad));
      },
      [&](LimbBuilder &B, Instruction &I) -> Value * {
        auto &Address = cast<GetElementPtrInst>(I);
        if (!Address.hasIndices() || hasOwnOffsets(Types, Address))
          return toByteAddress(Types, B, Address);
        for (Use &Index : Address.indices())
          if (IsBad(Index))
            Index = B.CreateSExtOrTrunc(Index, Types.indexType());
        return &I;
      });
}

template <typename Access> static void limitAlignment(Job &J, Instruction &I) {
  if (auto *Op = dyn_cast<Access>(&I); Op && Op->getAlign() > MaxAlignment) {
    J.markRewritten(I);
    Op->setAlignment(Align(MaxAlignment));
  }
}

template <typename FunctionOrCall>
static void lowerPointees(Job &J, FunctionOrCall &Holder, bool InKernel) {
  LLVMContext &Context = Holder.getContext();
  for (unsigned At = 0; At < Holder.arg_size(); ++At)
    for (Attribute::AttrKind Kind :
         {Attribute::ByVal, Attribute::StructRet, Attribute::ByRef}) {
      AttributeSet Old = Holder.getAttributes().getParamAttrs(At);
      Type *Ty = Old.hasAttribute(Kind)
                     ? Old.getAttribute(Kind).getValueAsType()
                     : nullptr;
      if (!Ty || (J.Types.isPortable(Ty) && !(InKernel && Ty->isArrayTy())))
        continue;
      J.markRewritten(Attribute::getNameFromAttrKind(Kind), Ty);
      Align Alignment =
          Old.getAlignment().value_or(J.Types.ModuleLayout.getABITypeAlign(Ty));
      Type *Storage =
          J.Types.isPortable(Ty) ? Ty : storageFor(J.Types, Ty, Alignment);
      Holder.removeParamAttr(At, Kind);
      Holder.addParamAttr(
          At, Attribute::get(Context, Kind,
                             InKernel ? asKernelArgument(Storage) : Storage));
      Holder.addParamAttr(At, Attribute::getWithAlignment(Context, Alignment));
    }
}

void lowerLayout(Job &J) {
  lowerAddresses(J);
  for (Function &F : J.M) {
    lowerPointees(J, F, isKernel(F));
    for (Instruction &I : instructions(F)) {
      limitAlignment<LoadInst>(J, I);
      limitAlignment<StoreInst>(J, I);
      if (auto *Call = dyn_cast<CallInst>(&I))
        lowerPointees(J, *Call, false);
    }
  }
}

} // namespace spirv_legalize
