// Operations on scalars, computed in C++. A float is the APInt of its bits.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_HOST_OPERATIONS_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_HOST_OPERATIONS_H

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/ArrayRef.h"

#include <functional>

namespace spirv_run {

using Operands = llvm::ArrayRef<llvm::APInt>;
using Operation = std::function<llvm::APInt(Operands)>;

// The names are OpenCL's where it has one, and otherwise LLVM's with
// underscores for dots. The result is empty for an unknown name, or for too few
// operands. A predicate gives one bit.

Operation integerOperation(llvm::StringRef Name, bool Signed, size_t Count);
Operation floatOperation(llvm::StringRef Name, size_t Count);

struct NumberType {
  unsigned Bits;
  bool Float = false;
  bool Signed = false;
};

/// A value that is out of an integer type's range saturates, and NaN gives 0.
Operation conversion(NumberType From, NumberType To,
                     llvm::RoundingMode Rounding);

/// The predicate is a CmpInst::Predicate.
Operation floatComparison(unsigned Predicate);

llvm::APInt floatBits(double Value, unsigned Bits);

} // namespace spirv_run

#endif
