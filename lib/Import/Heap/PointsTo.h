// Finds the objects to which each value may point, for a whole program.
//
// This is Andersen's analysis: it ignores the order of instructions and the
// calling context, and follows calls through pointers as it finds their
// targets. It keeps the fields of an object apart, so that a struct may hold a
// pointer to a buffer beside one to the heap. Integers are followed too, since
// LLVM copies pointers as such. LLVM's own alias analyses do not look through
// memory.

#ifndef SPIRV_LEGALIZE_IMPORT_HEAP_POINTSTO_H
#define SPIRV_LEGALIZE_IMPORT_HEAP_POINTSTO_H

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SparseBitVector.h"
#include "llvm/IR/Instructions.h"
#include <deque>
#include <unordered_map>

namespace spirv_legalize {

class PointsTo {
public:
  enum Kind {
    /// A variable on the stack, or a thread-local one.
    Private,
    /// All the blocks from one call of the allocator.
    Heap,
    /// A buffer, local memory, or a writable global.
    Shared,
    /// A constant, or a function.
    ReadOnly,
    /// A block of the heap, by way of shared memory or of a collective.
    OthersHeap,
    /// Stands for the bytes of a buffer and for numbers, which could be
    /// addresses.
    Data,
  };

  /// A mask of `1 << Kind`.
  using Kinds = unsigned;

  explicit PointsTo(llvm::Module &M);

  Kinds kindsOf(llvm::Value *V);
  /// The same for all that a copy of Size bytes from the address would take.
  Kinds kindsIn(llvm::Value *Address, uint64_t Size);

  /// The same for what the address may lead to in shared memory.
  Kinds kindsSharedAt(llvm::Value *Address);

  /// The functions that the call may reach.
  llvm::SmallVector<llvm::Function *> targetsOf(llvm::CallBase &Call);

  /// The functions that a kernel may call, and the kernels.
  llvm::SetVector<llvm::Function *> Reached;

private:
  /// The indices of places.
  using Set = llvm::SparseBitVector<512>;

  /// Stands for Offset + N * Stride, for any N.
  struct Place {
    unsigned Object;
    int64_t Offset;
    uint64_t Stride;
  };
  struct Field {
    Place At;
    uint64_t Size;
    Set Holds;
    /// The last load that has taken this field.
    unsigned TakenBy = 0;
  };
  struct Object {
    Kind Is;
    llvm::Value *Origin;
    Set Own = {};
    std::deque<Field> Fields = {};
  };

  unsigned indexOf(Place Wanted);
  unsigned startOf(llvm::Value *Origin, Kind Is);
  Set &setOf(llvm::Value *V);
  Kinds kindsOf(const Set &Targets) const;
  Set moved(const Set &From, int64_t Offset, uint64_t Stride);
  Set givenAway(const Set &Targets, bool ToBuffer) const;
  Set asData(Set Targets) const;
  void add(Set &To, const Set &More);
  Set load(const Set &Addresses, uint64_t Size, bool AsPointer);
  void store(Place At, uint64_t Size, const Set &Stored);
  void store(const Set &Addresses, uint64_t Size, const Set &Stored);
  void copy(const Set &To, const Set &From, uint64_t Size);
  void initialize(unsigned Object, llvm::Constant &Contents, int64_t Offset);
  void visitDeclaration(llvm::CallBase &Call, llvm::Function &Callee);
  void visitCall(llvm::CallBase &Call);
  Set resultOf(llvm::User &Operation);
  void visit(llvm::Instruction &I);

  const llvm::DataLayout &DL;
  std::deque<Object> Objects;
  std::vector<Place> Places;
  llvm::DenseMap<std::tuple<unsigned, int64_t, uint64_t>, unsigned> Indices;
  llvm::DenseMap<llvm::Value *, unsigned> Starts;
  /// A reference to a set must stay valid while others are added.
  std::unordered_map<llvm::Value *, Set> Sets, Returned;
  /// What each variadic function gets after its parameters.
  std::unordered_map<llvm::Value *, Set> Unnamed;
  Set Buffers, Others, Numbers, Texts;
  /// The places that stand for all of their object.
  Set Wholes;
  unsigned Loads = 0;
  bool Changed = false;
};

} // namespace spirv_legalize

#endif
