// The functions that a device provides.
//
// A front end calls them by name, in the spelling of OpenCL C or of SPIR-V:
// `_Z3maxjj` and `_Z17__spirv_ocl_u_maxjj` are both `Builtin::Max` without a
// sign. A declaration is a builtin only if Builtins.def has both its name and
// its signature, so a step can rely on the operands that a row lists. The name
// stays on the declaration for the emitter, and no step reads it.

#ifndef SPIRV_LEGALIZE_KERNEL_BUILTINS_H
#define SPIRV_LEGALIZE_KERNEL_BUILTINS_H

#include "Kernel/MemoryModel.h"
#include "llvm/ADT/FloatingPointMode.h"
#include "llvm/IR/Instructions.h"

namespace spirv_legalize {

enum class Builtin : uint8_t {
  None,
#define BUILTIN(Id, Kind, Signatures, Names) Id,
#include "Kernel/Builtins.def"
};

enum class BuiltinKind : uint8_t {
  /// Computes its result from its operands alone.
  Pure,
  /// Gives the work-item's position, or a size of the launch.
  Query,
  /// A query that takes an axis, and gives a `size_t`.
  AxisQuery,
  /// May read or write through its pointers.
  Memory,
  Atomic,
  /// Waits for the other items of its work-group or sub-group.
  Collective,
};

/// The forms of a group operation, with the numbers that SPIR-V gives them.
enum class GroupForm : uint8_t { Reduce, InclusiveScan, ExclusiveScan };

/// All that the name of a builtin says.
struct BuiltinInfo {
  Builtin Id = Builtin::None;
  BuiltinKind Kind = BuiltinKind::Pure;
  bool IsSpirv = false;
  /// A collective of a sub-group, unless an operand gives its scope.
  bool IsSubGroup = false;
  /// The sign of the first operand, or of what it points to.
  bool IsSigned = false;
  /// The sign of the second operand, or of the result of a conversion.
  bool IsOtherSigned = false;
  bool Saturates = false;
  /// An atomic function of OpenCL 1, which orders nothing.
  bool IsRelaxed = false;
  GroupForm Form = GroupForm::Reduce;
  std::optional<llvm::RoundingMode> Rounding = std::nullopt;
  /// The size of what the first operand points to.
  uint64_t PointeeBytes = 0;

  /// Whether a collective takes its scope as the first operand.
  bool takesScope() const { return IsSpirv && !IsSubGroup; }
};

inline bool isKernel(const llvm::Function &F) {
  return F.getCallingConv() == llvm::CallingConv::SPIR_KERNEL;
}

/// The builtin that has F's name and signature, even if F has a body.
BuiltinInfo matchBuiltin(const llvm::Function &F);

/// The builtin of OpenCL C that has this name without its mangling.
Builtin builtinNamed(llvm::StringRef Name);

/// Whether an emitter might take F for a builtin. The emitters ignore the
/// signature, and know some families by their first letters.
bool resemblesBuiltin(const llvm::Function &F);

/// The builtin that V calls. Its `Id` is `None` for any other value.
BuiltinInfo describeCall(const llvm::Value &V);

/// The query that V makes, by a call or by loading one of SPIR-V's variables.
/// V may also be the variable itself.
BuiltinInfo describeQuery(const llvm::Value &V);

inline Builtin builtinOf(const llvm::Value &V) { return describeCall(V).Id; }
inline Builtin queryOf(const llvm::Value &V) { return describeQuery(V).Id; }

template <Builtin... Ids> bool calls(const llvm::Value &V) {
  return llvm::is_contained({Ids...}, builtinOf(V));
}
template <Builtin... Ids> bool queries(const llvm::Value &V) {
  return llvm::is_contained({Ids...}, queryOf(V));
}

inline bool callsBuiltin(const llvm::Value &V) {
  return builtinOf(V) != Builtin::None;
}

inline bool isBuiltin(const llvm::Function &F) {
  return F.isDeclaration() && matchBuiltin(F).Id != Builtin::None;
}

/// Whether the module, an emitter or a driver has a body for F.
inline bool isProvided(const llvm::Function &F) {
  return !F.isDeclaration() || F.isIntrinsic() || isBuiltin(F);
}

inline bool isSpecConstant(const llvm::Value &V) {
  return calls<Builtin::SpecConstant>(V);
}

inline bool isCollective(const llvm::Instruction &I) {
  return describeCall(I).Kind == BuiltinKind::Collective;
}

/// The items that a collective waits for, if that is a constant.
std::optional<MemoryScope> scopeOfCollective(const llvm::Instruction &I);

/// The form of a reduction or a scan, if that is a constant.
std::optional<GroupForm> formOf(const llvm::Instruction &I);

/// Whether F is the body of an OpenCL block that the module may enqueue.
bool isEnqueuedBlock(const llvm::Function &F);

/// Whether the address lies in a variable such as the global invocation id.
bool isInBuiltinVariable(const llvm::Value *Address);

/// Null unless I calls `printf`, by whatever signature, with a format.
llvm::CallInst *asPrintfCall(llvm::Instruction &I);

/// The `cl_mem_fence_flags` in the first argument of a fence or a barrier. If
/// they are no constant, they are all that the module may need.
unsigned fenceFlagsOf(const llvm::CallInst &Call);

/// For messages: the name of F without its mangling.
llvm::StringRef displayName(const llvm::Function &F);

} // namespace spirv_legalize

#endif
