// Makes types that stand for plain bytes, and that all devices lay out alike.

#ifndef SPIRV_LEGALIZE_KERNEL_STORAGE_H
#define SPIRV_LEGALIZE_KERNEL_STORAGE_H

#include "Kernel/Legality.h"

namespace spirv_legalize {

/// Where a member of a struct, an array or a vector of whole bytes starts.
inline uint64_t memberOffset(const llvm::DataLayout &DL, llvm::Type *Ty,
                             uint64_t Index) {
  if (auto *Struct = llvm::dyn_cast<llvm::StructType>(Ty))
    return DL.getStructLayout(Struct)->getElementOffset(Index);
  llvm::Type *Element = Ty->getContainedType(0);
  return Index * (Ty->isArrayTy() ? DL.getTypeAllocSize(Element)
                                  : DL.getTypeStoreSize(Element));
}

/// An array of the widest legal integer that Size and Alignment allow. It is
/// never empty.
inline llvm::ArrayType *storageType(const Legality &Types, uint64_t Size,
                                    llvm::Align Alignment) {
  Size = std::max<uint64_t>(Size, 1);
  uint64_t Unit = std::min<uint64_t>(
      llvm::commonAlignment(Alignment, Size).value(), Types.LimbBits / 8);
  return llvm::ArrayType::get(
      llvm::IntegerType::get(Types.indexType()->getContext(), Unit * 8),
      Size / Unit);
}

/// Storage of the size that the module's own layout gives Ty.
inline llvm::ArrayType *storageFor(const Legality &Types, llvm::Type *Ty,
                                   llvm::Align Alignment) {
  return storageType(Types, Types.ModuleLayout.getTypeAllocSize(Ty), Alignment);
}

/// Intel's runtime takes an array by value only inside a struct.
inline llvm::StructType *asKernelArgument(llvm::Type *Storage) {
  return llvm::StructType::get(Storage);
}

} // namespace spirv_legalize

#endif
