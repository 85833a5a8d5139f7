// What the code of a module may do to memory.
//
// Both analyses follow calls into their bodies, and otherwise rely on LLVM's
// attributes. Each answers from a list of what it knows to be harmless, so an
// instruction or a callee that it does not know has every effect.

#ifndef SPIRV_LEGALIZE_KERNEL_EFFECTS_H
#define SPIRV_LEGALIZE_KERNEL_EFFECTS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"
#include <functional>
#include <map>
#include <optional>

namespace spirv_legalize {

/// All that the module does with a pointer, and with those derived from it.
class PointerUses {
public:
  explicit PointerUses(llvm::Value &Pointer);

  /// Whether a pointer that is loaded from memory, made of a number, or given
  /// by another module may be this one.
  bool mayComeBack() const { return Escapes || IsKeptInVariable; }

  /// The pointer itself, and all that is derived from it.
  llvm::SetVector<llvm::Value *> Derived;
  /// The loads, stores, atomics and calls that may access its memory.
  llvm::SmallVector<llvm::Instruction *> Accesses;
  bool IsWritten = false, IsCompared = false;
  /// It may meet another pointer: in a phi, a select, a result or a variable.
  bool IsMerged = false;
  /// It is stored in an alloca that could be a register, and followed from
  /// there, as unoptimized code needs.
  bool IsKeptInVariable = false;
  /// It goes where it cannot be followed, so the other members are incomplete.
  bool Escapes = false;

private:
  void visit(llvm::Use &U);
  void visitCall(llvm::CallBase &Call, llvm::Use &U);
};

/// Tells whether an instruction has an effect that outlasts its work-item. A
/// write to the item's own stack has none.
class LastingEffects {
public:
  using Pointers = llvm::SmallVector<llvm::Value *, 2>;

  /// What the caller knows of a language's runtime.
  struct Runtime {
    /// Whether an object, or the result of a call, ends with the work-item.
    std::function<bool(llvm::Value &Object)> IsTransient;
    /// The pointers through which a call may write, if that is all it does.
    std::optional<Pointers> (*WritesOf)(llvm::CallBase &Call);
  };

  explicit LastingEffects(Runtime Known) : Known(std::move(Known)) {}

  bool mayHaveAny(llvm::Instruction &I);

private:
  /// For each parameter of a function, whether its memory is transient.
  using Context = std::vector<bool>;

  bool mayHaveAny(llvm::Instruction &I, const Context *Given);
  bool isTransient(llvm::Value *Pointer, const Context *Given) const;

  const Runtime Known;
  std::map<std::pair<llvm::Function *, Context>, bool> OfCalls;
};

} // namespace spirv_legalize

#endif
