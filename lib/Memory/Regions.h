// Works out which memory each pointer leads to. A pointer counts as one of its
// own address space, and a flat one as generic, unless its sources show more.
// So a flow that this does not follow costs speed, and never rightness.

#ifndef SPIRV_LEGALIZE_MEMORY_REGIONS_H
#define SPIRV_LEGALIZE_MEMORY_REGIONS_H

#include "Kernel/Device.h"
#include "Kernel/Job.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

namespace spirv_legalize {

enum class Region : uint8_t {
  /// Null, or another plain number.
  None,
  /// Constants that may be placed in constant memory or in global memory.
  ReadOnly,
  Private,
  Global,
  Constant,
  Local,
  Generic
};

/// Whether the variable may get another address space than it has.
bool mayMove(const Job &J, const llvm::GlobalVariable &Variable);

class Regions {
public:
  /// Gives a function a copy for each set of regions that its callers pass.
  /// Constant expressions on pointers that may change must be instructions.
  explicit Regions(Job &J);

  /// Whether anything calls F, or may.
  bool reaches(const llvm::Function &F) const { return Chosen.contains(&F); }
  /// A function stands for its result.
  Region of(llvm::Value *V) const;
  Region operandOf(llvm::Use &U) const;
  /// What the user needs the operand to be.
  Region wantedBy(llvm::Use &U) const;

  /// Whether a generic pointer may lead to constant memory.
  const bool HasConstantWindow;

private:
  using Arguments = llvm::SmallVector<Region, 4>;
  struct Variant {
    llvm::Function *Body = nullptr;
    llvm::DenseMap<llvm::Value *, Region> Known;
    llvm::MapVector<llvm::CallInst *, Variant *> Callees;
    /// Each ptrtoint whose number is the same in any address space.
    llvm::DenseSet<llvm::Value *> Relative;
    Region Result = Region::None;
  };

  Region join(Region A, Region B) const;
  Region declared(llvm::Type *Ty) const;
  Region inMemory(llvm::Type *Ty) const;
  Region ofVariable(llvm::GlobalVariable &Variable) const;
  Region in(const Variant &Self, llvm::Value *V) const;
  Region infer(Variant &Self, llvm::Instruction &I);
  Region inferCall(Variant &Self, llvm::CallInst &Call);
  Region wantedByCall(const Variant &Self, llvm::Use &U) const;
  void findRelative(Variant &Self) const;
  Variant &variantOf(llvm::Function &F, Arguments Args);
  Arguments fromOutside(llvm::Function &F) const;
  void analyze();
  bool storesFlatPointers() const;
  void specialize();

  Job &J;
  const bool HasWindows, IsFlat, IsWhole, HasQueries, ConstantsAreGlobal;
  /// How pointers of address space 0 are kept in memory and in numbers.
  Region Stored;
  llvm::DenseMap<llvm::Function *,
                 llvm::SmallVector<std::pair<Arguments, Variant *>, 1>>
      Variants;
  std::deque<Variant> Storage;
  llvm::SetVector<llvm::Function *> Recursive;
  llvm::SetVector<Variant *> Reached;
  llvm::DenseMap<const llvm::Function *, Variant *> Chosen;
};

} // namespace spirv_legalize

#endif
