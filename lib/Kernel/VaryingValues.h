// Finds the values that differ between the items of a work-group, and those
// that cannot. For many values, only a run could tell.

#ifndef SPIRV_LEGALIZE_KERNEL_VARYINGVALUES_H
#define SPIRV_LEGALIZE_KERNEL_VARYINGVALUES_H

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/PostDominators.h"

namespace spirv_legalize {

using ValueSet = llvm::SetVector<llvm::Value *>;
using BlockList = llvm::SetVector<llvm::BasicBlock *>;

bool isItemId(const llvm::Instruction &I);

/// Whether I is a query that gives all items of a work-group the same answer.
bool describesGroup(const llvm::Instruction &I);

/// Whether the result follows from the operands alone.
bool isArithmetic(const llvm::Instruction &I);

/// Mesa does not fold the zero that `idle-loads` computes from an item's id.
/// The other drivers do.
enum class Judge { Mesa, OtherDrivers };

/// The instructions of F that are computed from an item's id, branches too. A
/// driver is sure to take these as each item's own.
ValueSet findVarying(llvm::Function &F, Judge Driver = Judge::OtherDrivers);

/// The block in which all ways from this one meet again; null if they end in
/// different returns.
llvm::BasicBlock *joinOf(const llvm::PostDominatorTree &Tree,
                         const llvm::BasicBlock *Block);

/// The blocks on the ways from a branch to its join. The branch's own block is
/// among them if it decides whether a loop goes on.
BlockList blocksBeforeJoin(const llvm::PostDominatorTree &Tree,
                           llvm::BasicBlock *Branch);

/// Whether a load from an address that all items share gives each the same
/// value. That holds unless the program has a data race.
enum class SharedLoads { AreUniform, MayVary };

/// The instructions of a kernel that are not proved to be the same for all its
/// items, branches too. `IsUniform` tells of branches that are known to be.
ValueSet
findPossiblyVarying(llvm::Function &Kernel, const llvm::PostDominatorTree &Tree,
                    SharedLoads Loads,
                    llvm::function_ref<bool(llvm::BasicBlock *)> IsUniform);

} // namespace spirv_legalize

#endif
