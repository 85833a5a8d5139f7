// Tells which loops and barriers pocl's work-group compiler will see.

#ifndef SPIRV_LEGALIZE_TARGET_POCL_WORKGROUPCOMPILER_H
#define SPIRV_LEGALIZE_TARGET_POCL_WORKGROUPCOMPILER_H

#include "Kernel/Builtins.h"
#include "Kernel/Device.h"
#include "Kernel/Marks.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

namespace spirv_legalize {

/// A function of another module may have one.
inline bool mayBeBarrier(llvm::Instruction &I) {
  auto *Call = llvm::dyn_cast<llvm::CallInst>(&I);
  llvm::Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return isCollective(I) ||
         (Callee && Callee->isDeclaration() && Callee->isConvergent() &&
          !Callee->isIntrinsic() && !isBuiltin(*Callee));
}

/// pocl inlines all else into the kernel.
inline bool keepsOwnLoops(const llvm::Function &F) {
  return F.hasFnAttribute(llvm::Attribute::NoInline) &&
         F.getName().starts_with("legalize.");
}

/// The emitters make a loop of such a call.
inline bool becomesLoop(const llvm::Instruction &I) {
  return llvm::isa<llvm::MemSetInst, llvm::MemMoveInst>(I) &&
         !llvm::isa<llvm::Constant>(
             llvm::cast<llvm::MemIntrinsic>(I).getLength());
}

/// Whether a kernel could write to the address. `shared-arguments` has copied
/// each `byval` argument that it does write.
inline bool mayBeWritten(const llvm::Value *Address) {
  const llvm::Value *Object = llvm::getUnderlyingObject(Address);
  const auto *Parameter = llvm::dyn_cast<llvm::Argument>(Object);
  return Address->getType()->getPointerAddressSpace() != ConstantSpace &&
         !isInBuiltinVariable(Object) &&
         !(Parameter && Parameter->hasByValAttr() &&
           isKernel(*Parameter->getParent()));
}

inline bool hasDecoyLoop(const llvm::Function &Kernel) {
  return llvm::any_of(Kernel, [](const llvm::BasicBlock &Block) {
    return Block.back().getMetadata(DecoyMark);
  });
}

} // namespace spirv_legalize

#endif
