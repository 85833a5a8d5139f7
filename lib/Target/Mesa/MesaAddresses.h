// On Mesa, the null pointer of private and of local memory is all ones, and an
// address is a 32-bit offset, which may be 0. The other drivers' null is 0. A
// kernel can therefore hold code that only Mesa keeps: every driver folds a
// test of whether address 0 is null.

#ifndef SPIRV_LEGALIZE_TARGET_MESA_MESAADDRESSES_H
#define SPIRV_LEGALIZE_TARGET_MESA_MESAADDRESSES_H

#include "Kernel/Legality.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/NoFolder.h"

namespace spirv_legalize {

/// The pointer whose bits are all zero, in a form that no emitter folds. The
/// clean-up would take it for null, so it must be made after that.
llvm::Value *createZeroAddress(const Legality &Types, llvm::IRBuilderBase &B,
                               unsigned Space);

/// An `i1` that each driver folds: false on Mesa, and true on the others.
llvm::Value *createIsNotMesa(llvm::IRBuilderBase &B);

/// For one address space, in one function. The *bias* is the top bit of Mesa's
/// offsets, which no address has, and no bit on the other drivers.
class MesaAddresses {
public:
  MesaAddresses(const Legality &Types, llvm::Function &F, unsigned Space);

  /// Makes B insert where the function's own code starts.
  void insertAtStart();
  llvm::Value *flipBias(llvm::Value *Pointer);
  llvm::Value *flippedNull();
  llvm::Value *withoutBias(llvm::Value *Pointer);

  llvm::IRBuilder<llvm::NoFolder> B;
  llvm::Value *Zero;

private:
  llvm::Value *changeBits(llvm::Instruction::BinaryOps Op, llvm::Value *Pointer,
                          llvm::Value *Mask);

  const Legality &Types;
  llvm::Instruction *Bias;
};

} // namespace spirv_legalize

#endif
