// Mesa has neither generic pointers nor variables in global memory. Where it is
// named, a pointer that could not be narrowed becomes a 64-bit number, with the
// type of a global pointer. It is a global address, unless its top four bits
// name a *window*:
//
//   private, local   the rest is the driver's own address in that memory
//   constants        the rest is an offset into one array of read-only data
//   state            the rest is an offset into the kernel's state argument
//
// An access then chooses among the windows that it can reach:
//
//   %x = load i32, ptr addrspace(4) %p
//
// becomes
//
//   %x = p >> 60 == private ? load(ptr (p - private's base)) : load(global p)
//
// The address of a variable in the last two windows is a constant, so tables of
// such addresses are plain bytes. Null is 0, and a pointer to a buffer is the
// same number as on the host. No driver has an address with the bits of a
// window: those of a CPU have 57 bits at most, and those of a GPU fewer.

#ifndef SPIRV_LEGALIZE_MEMORY_WINDOWS_H
#define SPIRV_LEGALIZE_MEMORY_WINDOWS_H

#include "Kernel/Device.h"
#include "Kernel/Job.h"
#include "Support/Functions.h"
#include <bitset>

namespace spirv_legalize {

/// A global address has 0 in the top bits, or all ones.
enum Window : unsigned {
  GlobalWindow,
  PrivateWindow,
  LocalWindow,
  ConstantWindow,
  StateWindow
};
using WindowSet = std::bitset<StateWindow + 1>;

constexpr unsigned WindowShift = 60;
inline uint64_t baseOf(Window Kind) { return uint64_t(Kind) << WindowShift; }

/// Whether the module gets windows for whatever it needs them. A library does
/// not, since its callers could not pass such pointers.
bool usesWindows(const Job &J);

/// Whether read-only data may stay in constant memory although a generic
/// pointer leads to it. It must not if such a pointer may be cast to a global
/// one.
bool usesConstantWindow(const Job &J);

/// The arrays that the module's variables have been gathered in.
struct Arenas {
  /// Null if the module has no constant window.
  llvm::GlobalVariable *Constants = nullptr;
  /// Whether an initializer holds the address of a variable in the state. If
  /// none does, such variables have plain global addresses.
  bool HasStateWindow = false;
  uint64_t StateBytes = 0;
  /// A declaration whose call stands for the state argument.
  llvm::Function *State = nullptr;
};

Arenas gatherVariables(Job &J);

/// Converts between generic pointers and those of one address space.
class WindowBuilder : public llvm::IRBuilder<> {
public:
  WindowBuilder(llvm::Instruction *Before, const Arenas &Places)
      : llvm::IRBuilder<>(Before), Places(Places) {}

  llvm::Value *isIn(llvm::Value *Generic, Window Kind);
  /// The pointer must lie in that window, and not be null. The global window
  /// takes in that of the state.
  llvm::Value *leave(llvm::Value *Generic, Window Kind);
  llvm::Value *enter(llvm::Value *Pointer);

private:
  llvm::Value *numberOf(llvm::Value *Pointer);
  llvm::Value *pointerOf(llvm::Value *Number, unsigned Space);

  const Arenas &Places;
};

Window windowOf(unsigned Space);

/// Gives each access through a generic pointer a case for each of its windows.
void dispatchAccesses(Job &J, const Arenas &Places);

} // namespace spirv_legalize

#endif
