// Each operation twice: as IR for the pass, and as APInt or APFloat arithmetic.

#ifndef SPIRV_LEGALIZE_TEST_EXHAUSTIVE_OPERATIONS_H
#define SPIRV_LEGALIZE_TEST_EXHAUSTIVE_OPERATIONS_H

#include "llvm/IR/IRBuilder.h"
#include <functional>
#include <optional>
#include <vector>

namespace exhaust {

struct Scalar {
  unsigned Bits;
  /// Null for an integer.
  const llvm::fltSemantics *Float = nullptr;
};

/// What the last operand means, which decides its interesting values.
enum class Role { Plain, Factor, Divisor, ShiftAmount, Rotation };

using Numbers = llvm::ArrayRef<llvm::APInt>;
using Values = llvm::ArrayRef<llvm::Value *>;
/// Empty where the operation gives poison or has undefined behaviour.
using Outcome = std::optional<llvm::APInt>;
using Builder = std::function<llvm::Value *(llvm::IRBuilder<> &, Values)>;
using Reference = std::function<Outcome(Numbers)>;

struct Operation {
  std::string Name;
  llvm::SmallVector<Scalar, 3> Operands;
  Builder Build;
  Reference Expect;
  Role Last = Role::Plain;
};

using Operations = std::vector<Operation>;

/// Instructions and intrinsics whose operands have this width.
Operations integerOperations(unsigned Bits);
/// At one scale. The above has those at half the width.
Operations fixedPointOperations(unsigned Bits, unsigned Scale);
/// trunc, or zext and sext.
Operations resizes(unsigned From, unsigned To);
/// To and from half, float and double.
Operations floatConversions(unsigned Bits);
/// select, switch with phi, and freeze.
Operations choices(unsigned Bits);

/// Operand Index first goes through a mask or a shift by a constant.
Operation withKnownBits(Operation Op, unsigned Index,
                        llvm::Instruction::BinaryOps How,
                        const llvm::APInt &By);
/// A division and the remainder of the same operands, which share their work.
Operation withBothResults(const Operation &Quotient, const Operation &Rest);

/// (V1 * (V0 % V2)) divided by V2, for a Division of two limbs.
Operation productModulo(const Operation &Division, unsigned Limb);
/// The sum of Montgomery's reduction. With a Mistake of 1 it only looks like
/// one.
Operation montgomery(const llvm::APInt &Modulus, unsigned Bits, bool OfProduct,
                     int Mistake);

llvm::Type *typeOf(llvm::LLVMContext &Context, Scalar Kind);

} // namespace exhaust

#endif
