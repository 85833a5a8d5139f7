// Finds the pointers of address space 0 that may point outside private memory.

#ifndef SPIRV_LEGALIZE_PREPARE_POINTER_FLOW_H
#define SPIRV_LEGALIZE_PREPARE_POINTER_FLOW_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace spirv_legalize {

/// A variable that a CPU front end left in address space 0.
bool isMisplaced(const llvm::Value *V);

/// The callee, if we may change the type of the parameter that U is passed to.
llvm::Function *adaptableCallee(const llvm::Use &U);

struct PointerFlow {
  explicit PointerFlow(llvm::Module &M);

  /// Variables, instructions and parameters; a function stands for its result.
  llvm::SetVector<llvm::Value *> Reached;
  /// Whether one went into memory or a number, so that all pointers from there
  /// are reached.
  bool Escapes = false;
  /// Whether one may also point to private memory.
  bool Mixes = false;

private:
  void follow(llvm::Use &U);
  void escape();
  bool hasPrivateSource(llvm::Value *V) const;

  llvm::Module &M;
};

} // namespace spirv_legalize

#endif
