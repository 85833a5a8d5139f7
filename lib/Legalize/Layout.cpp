// SPIR-V carries no data layout. Where a device would lay a type out otherwise
// than the module does, addresses count bytes and arguments are plain storage:
//
//   getelementptr { i8, i128 }, ptr %p, i64 %i, i32 1
//
// becomes, under the standard layout,
//
//   getelementptr i8, ptr %p, i64 (24 * %i + 8)

#include "Kernel/Builtins.h"
#include "Kernel/Limits.h"
#include "Kernel/Replace.h"
#include "Kernel/Storage.h"
#include "Legalize/Steps.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

static bool hasOwnOffsets(const Legality &Types, GetElementPtrInst &Address) {
  return !Types.isPortable(Address.getSourceElementType()) &&
         !isInBuiltinVariable(&Address);
}

static Value *toByteAddress(const Legality &Types, LimbBuilder &B,
                            GetElementPtrInst &Address) {
  Value *Offset = B.CreateSExtOrTrunc(
      emitGEPOffset(&B, Types.ModuleLayout, &Address, /*NoAssumptions=*/true),
      Types.indexType());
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

void lowerOffsets(Job &J) {
  limitAccessAlignments(J, Align(MaxAlignment));
  lowerAddresses(J);
  for (Function &F : J.M) {
    lowerPointees(J, F, isKernel(F));
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I))
        lowerPointees(J, *Call, false);
  }
}

} // namespace spirv_legalize
