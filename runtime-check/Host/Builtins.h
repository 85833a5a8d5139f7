// The builtins and intrinsics that the host run provides.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_HOST_BUILTINS_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_HOST_BUILTINS_H

#include "Host/CodeBuilder.h"
#include "Host/Grid.h"

namespace spirv_run {

/// One name for all the spellings of an operation. Types come from the IR; the
/// mangling gives only the sign.
struct BuiltinName {
  std::string Text;
  bool Signed = false;
};

BuiltinName builtinName(const llvm::Function &Declaration);
/// For the name of an instruction or an intrinsic, without "llvm.".
BuiltinName operationName(llvm::StringRef Name);

/// The mode that the suffix of a name asks for.
llvm::RoundingMode roundingIn(llvm::StringRef Name, llvm::RoundingMode Default);

/// The bytes of what a builtin's first parameter points to.
uint64_t pointeeSize(const llvm::Function &Declaration);

struct BuiltinCall {
  CodeBuilder &B;
  Grid &Items;
  const llvm::DataLayout &DL;
  const llvm::CallBase &Source;
  llvm::StringRef Name;
  bool Signed;
  /// None is empty.
  llvm::ArrayRef<Leaves> Args;
  Widths ResultBits;

  Format format(unsigned Arg) const {
    return formatOf(Source.getArgOperand(Arg)->getType());
  }
};

/// Unset if the builtin is not of that family.
using MaybeLeaves = std::optional<Leaves>;

MaybeLeaves emitArithmetic(const BuiltinCall &Call);
MaybeLeaves emitCollective(const BuiltinCall &Call);
MaybeLeaves emitMemoryAccess(const BuiltinCall &Call);
MaybeLeaves emitQuery(const BuiltinCall &Call);
MaybeLeaves emitComposite(const BuiltinCall &Call);
MaybeLeaves emitLibrary(const BuiltinCall &Call);

/// For `malloc`, `new` and Rust's allocator. Args has the first leaf of each.
MaybeLeaves emitAllocation(const llvm::CallBase &Call,
                           llvm::ArrayRef<llvm::Value *> Args, CodeBuilder &B,
                           Memory &Heap);

/// The operation of that name, with the error that the run is to have.
Operation deviceOperation(Grid &Items, llvm::StringRef Name, size_t Count,
                          Format Of);

/// A work-item's position, or a size of the launch, along an axis.
using Query = uint64_t (*)(const Grid &Items, uint64_t Axis);
/// Null for an unknown name.
Query findQuery(llvm::StringRef Name);

/// Applies "xchg" or a binary operation to memory, and returns the old value,
/// or null for an unknown operation. Work-items take turns, so it is atomic.
llvm::Value *emitUpdate(CodeBuilder &B, const BuiltinName &Name, Format Float,
                        llvm::Value *Address, llvm::Value *Operand);
/// Returns the old value.
llvm::Value *emitCompareExchange(CodeBuilder &B, llvm::Value *Address,
                                 llvm::Value *Expected, llvm::Value *Desired);

} // namespace spirv_run

#endif
