// Where the scalars of a value lie, under the module's own data layout.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_HOST_LAYOUT_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_HOST_LAYOUT_H

#include "llvm/IR/DataLayout.h"

namespace spirv_run {

constexpr unsigned LocalAddressSpace = 3;

/// A scalar, or a vector whose lanes share bytes.
struct Field {
  uint64_t Offset;
  unsigned LaneBits;
  unsigned Lanes;
};

using Widths = llvm::SmallVector<unsigned, 4>;

/// Whether the host run can hold a value of the type.
bool isRepresentable(llvm::Type *Ty);

/// Of a float or of the lanes of a vector; null for any other type.
inline const llvm::fltSemantics *formatOf(const llvm::Type *Ty) {
  return Ty->isFPOrFPVectorTy() ? &Ty->getScalarType()->getFltSemantics()
                                : nullptr;
}

/// The members of a struct or an array.
uint64_t memberCount(llvm::Type *Aggregate);
llvm::Type *memberType(llvm::Type *Aggregate, uint64_t Index);
uint64_t memberOffset(const llvm::DataLayout &DL, llvm::Type *Aggregate,
                      uint64_t Index);

llvm::SmallVector<Field> fieldsOf(const llvm::DataLayout &DL, llvm::Type *Ty);

/// The width of each scalar, in order.
Widths widthsOf(const llvm::DataLayout &DL, llvm::Type *Ty);

} // namespace spirv_run

#endif
