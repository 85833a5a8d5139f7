// GPUs compute in *words* of 32 bits, which are the halves of a limb.

#ifndef SPIRV_LEGALIZE_LEGALIZE_LIMBS_WORDS_H
#define SPIRV_LEGALIZE_LEGALIZE_LIMBS_WORDS_H

#include "Kernel/LimbBuilder.h"
#include "Kernel/Profile.h"

namespace spirv_legalize {

/// How a product of words gets its high word and its carries.
enum class WordForm {
  /// Limbs are not split.
  None,
  /// In a sum of the width of a limb, of which Mesa's GPUs make one
  /// instruction.
  WideSums,
  /// By `mul_hi` and comparisons. Intel's GPUs pay for each move between a word
  /// and a limb.
  Comparisons,
};

WordForm wordFormOf(const Profile &Target);

/// The low and the high word of X * Y + First + Second.
std::pair<llvm::Value *, llvm::Value *>
multiplyAddWords(LimbBuilder &B, WordForm Form, llvm::Value *X, llvm::Value *Y,
                 llvm::Value *First, llvm::Value *Second);

/// Adds the product of two unsigned numbers to Sum, which is zero above L.
void multiplyInWords(LimbBuilder &B, WordForm Form, LimbsRef L, LimbsRef R,
                     llvm::MutableArrayRef<llvm::Value *> Sum);

} // namespace spirv_legalize

#endif
