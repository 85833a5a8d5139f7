// Operations on scalars, computed in C++. A float is the APInt of its bits.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_HOST_OPERATIONS_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_HOST_OPERATIONS_H

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/ArrayRef.h"

#include <functional>

namespace spirv_run {

using Operands = llvm::ArrayRef<llvm::APInt>;
/// Null for an integer.
using Format = const llvm::fltSemantics *;
using Operation = std::function<llvm::APInt(Operands)>;

inline llvm::APInt bit(bool Value) { return llvm::APInt(1, Value); }

// The names are OpenCL's where it has one, and otherwise LLVM's with
// underscores for dots. The result is empty for an unknown name, or for too few
// operands. A predicate gives one bit.

Operation integerOperation(llvm::StringRef Name, bool Signed, size_t Count);
Operation floatOperation(llvm::StringRef Name, size_t Count, Format Of);

/// How many units in the last place OpenCL lets the operation be off.
unsigned allowedError(llvm::StringRef Name, Format Of);

struct NumberType {
  unsigned Bits;
  Format Float = nullptr;
  bool Signed = false;
};

/// A value that is out of an integer type's range saturates, and NaN gives 0.
Operation conversion(NumberType From, NumberType To,
                     llvm::RoundingMode Rounding);

/// The predicate is a CmpInst::Predicate.
Operation floatComparison(unsigned Predicate, Format Of);

llvm::APInt floatBits(double Value, Format Of);

} // namespace spirv_run

#endif
