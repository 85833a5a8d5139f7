// In `x = x * y % m`, the factor x is itself a remainder by m. The quotient is
// then no longer than y, which halves the work of the division.

#ifndef SPIRV_LEGALIZE_LEGALIZE_REDUCEDFACTORS_H
#define SPIRV_LEGALIZE_LEGALIZE_REDUCEDFACTORS_H

#include "llvm/IR/Dominators.h"
#include <optional>

namespace spirv_legalize {

/// If the dividend is a product, the index of a factor that is at most the
/// divisor.
std::optional<unsigned>
findReducedFactor(llvm::Instruction &Division,
                  const llvm::DominatorTree &Dominators);

} // namespace spirv_legalize

#endif
