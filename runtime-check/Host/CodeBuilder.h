// Builds the code that the JIT compiles.
//
// Code generators have bugs of their own at odd widths and odd vectors, so this
// code gives them little to do. Each value is a list of integers, pointers and
// floats too. Whatever is harder than an addition is a call back into C++. All
// calls pass their operands and results in a frame of 64-bit words.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_HOST_CODEBUILDER_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_HOST_CODEBUILDER_H

#include "Host/Grid.h"
#include "Host/Layout.h"
#include "Host/Operations.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

#include <deque>

namespace spirv_run {

/// The scalars of a value, in the order of widthsOf.
using Leaves = llvm::SmallVector<llvm::Value *, 4>;

inline unsigned widthOf(const llvm::Value *Leaf) {
  return Leaf->getType()->getIntegerBitWidth();
}

/// C++ code that the compiled code calls.
struct Callback {
  Operation Compute;
  Widths OperandBits;
  unsigned ResultBits;
};

class CodeBuilder : public llvm::IRBuilder<> {
public:
  /// Callbacks must outlive the compiled code.
  CodeBuilder(llvm::Module &Output, std::deque<Callback> &Callbacks,
              Grid &Items)
      : IRBuilder(Output.getContext()), Output(Output), Callbacks(Callbacks),
        Items(Items) {}

  /// A function that takes a frame.
  llvm::Function *declareFunction();
  /// Moves to a new entry block.
  void beginFunction(llvm::Function *F);

  Leaves readFrame(llvm::Value *Frame, llvm::ArrayRef<unsigned> Bits);
  void writeFrame(llvm::Value *Frame, llvm::ArrayRef<llvm::Value *> Values);
  Leaves call(llvm::Function *Callee, llvm::ArrayRef<llvm::Value *> Args,
              llvm::ArrayRef<unsigned> ResultBits);
  /// The operation's result is zero-extended or truncated to ResultBits.
  llvm::Value *compute(Operation Compute, llvm::ArrayRef<llvm::Value *> Args,
                       unsigned ResultBits);
  void perform(const std::function<void(Operands)> &Action,
               llvm::ArrayRef<llvm::Value *> Args = {});

  llvm::Value *number(uint64_t Value, unsigned Bits) {
    return getInt(llvm::APInt(64, Value).zextOrTrunc(Bits));
  }
  Leaves zeros(llvm::ArrayRef<unsigned> Bits);
  llvm::Value *resize(llvm::Value *V, unsigned Bits, bool Signed = false) {
    return CreateIntCast(V, getIntNTy(Bits), Signed);
  }
  /// The first lane has the lowest bits.
  llvm::Value *join(llvm::ArrayRef<llvm::Value *> Lanes);
  Leaves split(llvm::Value *Whole, unsigned LaneBits, unsigned Lanes);

  Leaves load(llvm::Value *Address, llvm::ArrayRef<Field> Fields);
  void store(llvm::Value *Address, llvm::ArrayRef<Field> Fields,
             llvm::ArrayRef<llvm::Value *> Values);
  void noteAtomicUpdate(llvm::Value *Address) {
    perform(
        [&Items = Items](Operands Args) {
          Items.noteAtomicUpdate(Args[0].getZExtValue());
        },
        Address);
  }
  /// Returns the address, in 64 bits.
  llvm::Value *allocate(llvm::Value *Size, llvm::Align Alignment);
  void copy(llvm::Value *To, llvm::Value *From, llvm::Value *Size);
  void fill(llvm::Value *To, llvm::Value *Byte, llvm::Value *Size);

  /// A number that grows in the order in which code is built.
  unsigned position() const { return Callbacks.size(); }

  /// Of the instruction that is being built, as in "at kernel.cl:7".
  const char *Place = "";

private:
  void checkAccess(llvm::Value *Address, llvm::ArrayRef<Field> Fields);
  llvm::Value *pointer(llvm::Value *Address, uint64_t Offset = 0);
  void reserveFrame(llvm::ArrayRef<unsigned> Bits);

  llvm::Module &Output;
  std::deque<Callback> &Callbacks;
  Grid &Items;
  /// The frame of all the calls that the current function makes.
  llvm::AllocaInst *Outgoing = nullptr;
};

} // namespace spirv_run

#endif
