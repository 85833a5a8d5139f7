// The shapes of control flow that pocl's default work-group compiler gets
// right.
//
// That compiler (lib/llvmopencl in pocl 7.1) cuts a kernel into *regions* at
// its barriers, and runs each region for all items in turn. To vectorize across
// items it also *splits* each innermost loop that it takes for uniform, by
// putting barriers around the body (ImplicitLoopBarriers). A branch on which a
// barrier or a split loop depends is part of the *skeleton*: the group takes it
// once, for all items. Any other branch belongs within one region.
//
// A kernel without barriers and without a loop that may be split is a single
// region, and always right. Any other is on the list if these rules hold.
//
// 1. The skeleton is uniform. pocl's own analysis (VariableUniformityAnalysis)
//    takes every successor of a uniform branch for uniform, and so the header
//    of a loop that items leave at different times. It stops only at a branch
//    on an item's id, which *shields* what lies between it and its join. So
//    outside of a shield, what a divergent branch decides has no other entry,
//    and what a divergent loop gives to later code visibly depends on an item's
//    id.
//
// 2. A loop of the skeleton has one latch and one exit, which each iteration
//    passes. LoopBarriers puts a barrier before those two branches only.
//
// 3. Each other branch of the skeleton is *isolated*, by a barrier just before
//    it. Without one, WorkitemLoops runs the first item apart to learn the way.
//    That item then has a stale global id, and runs twice if the group is one
//    item wide. ImplicitConditionalBarriers isolates only the nearest branch
//    above each barrier or split loop, and only if the way to it has no other
//    entry. No way enters between such a branch and its join.
//
// 4. Where the ways of a skeleton branch meet, each arrives by a single edge.
//    BarrierTailReplication copies what follows once for each edge, so two
//    edges from one divergent branch would make that branch part of the
//    skeleton. pocl's optimizer makes such edges if it can thread a jump
//    through the block where the ways meet. The copies must also be few, or
//    pocl would take minutes to build the kernel.
//
// 5. A divergent branch is not alone in its block, or alone with a barrier,
//    where the searches of rule 3 end for two later barriers. The first search
//    would put a barrier into that block. The second would then stop one block
//    early, and put a barrier into an arm of the branch.
//
// 6. All that matters is in sight. The kernel has one return, no `unreachable`,
//    and it has been optimized, since pocl's optimizer would reshape it
//    otherwise. It calls no function that has a barrier, and outside of a
//    shield none that has a loop.
//
// Rules 3 to 5 can be met by more barriers in a uniform place. In this nest
// only the inner guard is isolated, until the barrier is added:
//
//   if (rows > 0) {
//     barrier(0);
//     do {
//       if (columns > 0)
//         do ... while (++column < columns);
//     } while (++row < rows);
//   }
//
// pocl has one more fault, in any shape: see LoopInputs.cpp.

#ifndef SPIRV_LEGALIZE_TARGET_POCL_REGIONSHAPES_H
#define SPIRV_LEGALIZE_TARGET_POCL_REGIONSHAPES_H

#include "Target/Pocl/InlinedShapes.h"

namespace spirv_legalize {

struct ShapeVerdict {
  /// The instruction that breaks a rule. Null if the kernel is on the list.
  llvm::Instruction *Offender = nullptr;
  /// If set, a barrier on the edges from `From` to this block mends it. With no
  /// such edges, the barrier goes into the block.
  llvm::BasicBlock *MendBefore = nullptr;
  llvm::SmallVector<llvm::BasicBlock *, 2> From = {};
};

ShapeVerdict judgeShape(llvm::Function &Kernel, const InlinedShapes &Callees);

/// Whether pocl is sure to compile the kernel as one region.
bool isSingleRegion(llvm::Function &Kernel, const InlinedShapes &Callees);

} // namespace spirv_legalize

#endif
