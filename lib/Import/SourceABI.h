// What the front end has assumed of its target. The triple and the calling
// conventions tell that, and both are replaced before modules are linked. So
// `recordSource` first copies them into attributes of each function.

#ifndef SPIRV_LEGALIZE_IMPORT_SOURCEABI_H
#define SPIRV_LEGALIZE_IMPORT_SOURCEABI_H

#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

namespace spirv_legalize {

/// How a `va_list` leads to the arguments. clang has already expanded `va_arg`
/// for one of these.
enum class ListLayout {
  /// A pointer to arguments that are only aligned as their types, as on GPUs.
  Packed,
  /// A pointer to arguments that each start a word.
  Words,
  X86,
  AArch64,
  Unknown
};

class SourceABI {
public:
  explicit SourceABI(const llvm::Function &F);

  /// Whether address space 0 holds all memory, and not only the stack.
  bool isFlat() const;
  /// Whether the source expects C's library, and not OpenCL's.
  bool isHosted() const;
  /// Whether its C has the sizes of x86-64 Linux, where `long` has 64 bits.
  bool hasLibraryTypes() const;
  /// The layout that `va_copy` and `va_arg` use in this function.
  ListLayout listLayout() const { return layoutFor(Target.isOSWindows()); }
  /// That of the function's own arguments, which `ms_abi` and `sysv_abi`
  /// change.
  ListLayout ownListLayout() const { return layoutFor(IsWin64); }
  int ilogbOfZero() const;
  int ilogbOfNaN() const;

private:
  ListLayout layoutFor(bool OfWindows) const;

  /// Empty if it was a host's, and has been replaced by another program.
  llvm::Triple Target;
  bool IsWin64;
};

void recordSource(llvm::Module &M);

/// Removes the attributes of a host's processor from F and its calls, and gives
/// them the calling conventions of a device.
void dropHostAttributes(llvm::Function &F);

} // namespace spirv_legalize

#endif
