// The memory of the interpreter: plain bytes at made-up addresses.
//
// Nothing records which bytes are a pointer. Instead the code runs twice, with
// the objects at other addresses and in the opposite order. A word that has
// moved with an object is a pointer to it, and any other difference shows that
// the result depends on an address.

#ifndef SPIRV_LEGALIZE_IMPORT_CONSTRUCTORS_OBJECTS_H
#define SPIRV_LEGALIZE_IMPORT_CONSTRUCTORS_OBJECTS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Module.h"
#include <deque>

namespace spirv_legalize {

struct MemoryObject {
  uint64_t Start, Size;
  llvm::Align Alignment;
  /// Null for a block of the heap, and for the stack.
  llvm::GlobalValue *Global = nullptr;
  /// Whether the object may outlast the run. The stack and a freed block
  /// cannot.
  bool Lasts = true;
  bool IsWritten = false;
  /// Empty until the object is first accessed.
  std::vector<uint8_t> Bytes = {};
};

class ObjectMemory {
public:
  ObjectMemory(const llvm::DataLayout &DL, bool IsSecondRun);

  MemoryObject &add(uint64_t Size, llvm::Align Alignment,
                    llvm::GlobalValue *Global = nullptr);
  uint64_t addressOf(llvm::GlobalValue &Global);

  /// The object within which, or at whose end, the address lies, or null.
  MemoryObject *find(uint64_t Address);

  /// Makes initializers of what the two runs have written, and variables of the
  /// blocks that those lead to. If the runs disagree, it changes nothing and
  /// returns false.
  bool commit(llvm::Module &M, ObjectMemory &Second);

private:
  struct Pointer {
    uint64_t At;
    size_t Target;
    uint64_t Offset;
  };

  size_t indexOf(uint64_t Address) const;
  std::optional<llvm::SmallVector<Pointer>> pointersIn(size_t Index,
                                                       ObjectMemory &Second);

  const llvm::DataLayout &DL;
  const bool Descends;
  uint64_t Next;
  std::deque<MemoryObject> Objects;
  llvm::DenseMap<llvm::GlobalValue *, uint64_t> Addresses;
};

} // namespace spirv_legalize

#endif
