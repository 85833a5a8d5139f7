// Loads and stores leaves at the offsets of the module's own data layout. An
// access touches exactly the store size of each member.

#ifndef SPIRV_LEGALIZE_LEGALIZE_REWRITE_MEMORY_H
#define SPIRV_LEGALIZE_LEGALIZE_REWRITE_MEMORY_H

#include "Legalize/Rewrite/ValueTable.h"

namespace spirv_legalize {

class MemoryAccess {
public:
  /// Like is the load or store that this replaces, if there is one.
  MemoryAccess(LimbBuilder &B, const LeafLayout &Layout, llvm::Value *Address,
               llvm::Align Alignment, const llvm::Instruction *Like)
      : B(B), Layout(Layout), DL(Layout.Types.ModuleLayout), Address(Address),
        Alignment(Alignment), Like(Like) {}

  Leaves load(llvm::Type *Ty, uint64_t Offset = 0);
  /// The bits between an integer's width and its last byte are stored as zero.
  void store(ValueTable &Values, llvm::Type *Ty, LeavesRef Value,
             uint64_t Offset = 0);

private:
  llvm::Type *packedForm(llvm::Type *Ty) const;
  llvm::Value *addressAt(uint64_t Offset);
  llvm::Value *loadLeaf(llvm::Type *Ty, uint64_t Offset);
  void storeLeaf(llvm::Value *Leaf, uint64_t Offset);
  llvm::Value *loadLimb(llvm::Type *Ty, unsigned Bits, uint64_t Offset);
  void storeLimb(llvm::Value *Limb, unsigned Bits, uint64_t Offset);

  LimbBuilder &B;
  const LeafLayout &Layout;
  const llvm::DataLayout &DL;
  llvm::Value *Address;
  llvm::Align Alignment;
  const llvm::Instruction *Like;
};

} // namespace spirv_legalize

#endif
