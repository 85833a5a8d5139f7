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

  bool isFloat(unsigned Arg) const {
    return Source.getArgOperand(Arg)->getType()->isFPOrFPVectorTy();
  }
};

/// Unset if the builtin is not of that family.
using MaybeLeaves = std::optional<Leaves>;

MaybeLeaves emitArithmetic(const BuiltinCall &Call);
MaybeLeaves emitCollective(const BuiltinCall &Call);
MaybeLeaves emitMemoryAccess(const BuiltinCall &Call);
MaybeLeaves emitQuery(const BuiltinCall &Call);

/// A work-item's position, or a size of the launch, along an axis.
using Query = uint64_t (*)(const Grid &Items, uint64_t Axis);
/// Null for an unknown name.
Query findQuery(llvm::StringRef Name);

/// Applies "xchg" or a binary operation to memory, and returns the old value,
/// or null for an unknown operation. Work-items take turns, so it is atomic.
llvm::Value *emitUpdate(CodeBuilder &B, const BuiltinName &Name, bool Float,
                        llvm::Value *Address, llvm::Value *Operand);
/// Returns the old value.
llvm::Value *emitCompareExchange(CodeBuilder &B, llvm::Value *Address,
                                 llvm::Value *Expected, llvm::Value *Desired);

} // namespace spirv_run

#endif
