// Maps each value of a function to its leaves. Any other form of a value, such
// as its extension, is made once, at the definition.

#ifndef SPIRV_LEGALIZE_LEGALIZE_REWRITE_VALUETABLE_H
#define SPIRV_LEGALIZE_LEGALIZE_REWRITE_VALUETABLE_H

#include "Kernel/Leaves.h"
#include <unordered_map>

namespace spirv_legalize {

class ValueTable {
public:
  ValueTable(const LeafLayout &Layout, llvm::LLVMContext &Context)
      : Layout(Layout), B(Context) {}

  /// Records what replaces Old. The leaves are all defined before Anchor.
  void replace(llvm::Value *Old, Leaves New, llvm::Instruction *Anchor);

  LeavesRef raw(llvm::Value *V);
  /// Like raw, for a caller that changes them. A long chain of insertions
  /// copies nothing.
  Leaves take(llvm::Value *V);
  /// An integer whose padding is zero, or repeats the sign.
  Limbs extended(llvm::Value *V, bool Signed);
  /// Top, whose low Bits count, with the others cleared or set to the sign.
  llvm::Value *extendLimb(llvm::Value *Top, unsigned Bits, bool Signed);
  /// V in one piece. Its type is native.
  llvm::Value *whole(llvm::Value *V);

private:
  struct Entry {
    Leaves Parts;
    llvm::Instruction *Anchor;
    llvm::Value *Whole;
  };
  Entry &entryOf(llvm::Value *V);

  const LeafLayout &Layout;
  LimbBuilder B;
  /// Callers hold leaves while it grows, so its entries must not move.
  std::unordered_map<llvm::Value *, Entry> Entries;
  llvm::DenseMap<std::tuple<llvm::Value *, unsigned, unsigned>, llvm::Value *>
      Extensions;
};

} // namespace spirv_legalize

#endif
