// Most steps find instructions by a predicate and replace each. This is the
// walk that they share.

#ifndef SPIRV_LEGALIZE_KERNEL_REPLACE_H
#define SPIRV_LEGALIZE_KERNEL_REPLACE_H

#include "Kernel/Job.h"
#include "Kernel/LimbBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace spirv_legalize {

using InstructionTest = llvm::function_ref<bool(llvm::Instruction &)>;
/// B inserts before the instruction. The result takes its place: null erases an
/// instruction that has no users, and the instruction itself stays.
using Lowering =
    llvm::function_ref<llvm::Value *(LimbBuilder &B, llvm::Instruction &)>;

/// Goes on until no instruction is wanted, so a lowering may make more.
void replaceInstructions(Job &J, InstructionTest IsWanted, Lowering Lower);
/// The same, but a wanted vector operation is first split into its lanes.
void replaceScalars(Job &J, InstructionTest IsWanted, Lowering Lower);

/// I, done once for each lane.
llvm::Value *scalarize(LimbBuilder &B, llvm::Instruction &I);

/// The vector type that I gives, alone or first in a pair, if it gives one.
llvm::FixedVectorType *vectorResultOf(const llvm::Instruction &I);

inline llvm::Intrinsic::ID intrinsicOf(const llvm::Value &V) {
  const auto *Call = llvm::dyn_cast<llvm::IntrinsicInst>(&V);
  return Call ? Call->getIntrinsicID() : llvm::Intrinsic::not_intrinsic;
}

llvm::Value *makePair(LimbBuilder &B, llvm::Type *Ty, llvm::Value *First,
                      llvm::Value *Second);

inline bool isTrap(const llvm::Instruction &I) {
  return intrinsicOf(I) == llvm::Intrinsic::trap ||
         intrinsicOf(I) == llvm::Intrinsic::ubsantrap;
}

/// No load or store claims more than `Limit` afterwards.
void limitAccessAlignments(Job &J, llvm::Align Limit);

} // namespace spirv_legalize

#endif
