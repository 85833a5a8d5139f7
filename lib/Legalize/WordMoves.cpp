// A GPU keeps a 64-bit number in two registers, so taking it apart or joining
// it costs nothing. Their compilers see that in a vector of two words, but
// spend instructions on the same thing as a shift:
//
//   %high = lshr i64 %x, 32
//
// becomes
//
//   %words = bitcast i64 %x to <2 x i32>
//   %word = extractelement <2 x i32> %words, i32 1
//   %high = zext i32 %word to i64

#include "Kernel/Replace.h"
#include "Legalize/Limbs/Words.h"
#include "Legalize/Steps.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace spirv_legalize {

using namespace PatternMatch;

constexpr unsigned WordBits = 32;

static Value *wordOf(LimbBuilder &B, Value *Limb, unsigned Index) {
  Value *Source = nullptr, *Low = nullptr, *High = nullptr;
  if (match(Limb, m_BitCast(m_InsertElt(
                      m_InsertElt(m_Value(), m_Value(Low), m_Zero()),
                      m_Value(High), m_One()))) &&
      Low->getType()->isIntegerTy(WordBits))
    return Index ? High : Low;
  if (match(Limb, m_ZExt(m_Value(Source))) && bitsOf(Source) <= WordBits)
    return Index ? B.getInt32(0) : B.CreateZExt(Source, B.getInt32Ty());
  if (!Index || isa<Constant>(Limb))
    return B.field(Limb, Index * WordBits, B.getInt32Ty());
  return B.CreateExtractElement(
      B.CreateBitCast(Limb, FixedVectorType::get(B.getInt32Ty(), 2)),
      B.getInt32(1));
}

static Value *joinWords(LimbBuilder &B, Value *Low, Value *High) {
  Value *Words =
      Constant::getNullValue(FixedVectorType::get(B.getInt32Ty(), 2));
  Words = B.CreateInsertElement(
      B.CreateInsertElement(Words, Low, B.getInt32(0)), High, B.getInt32(1));
  return B.CreateBitCast(Words, B.getInt64Ty());
}

static Value *asMove(LimbBuilder &B, Instruction &I) {
  Value *X = nullptr, *Y = nullptr;
  auto Word = m_SpecificInt(WordBits);
  if (isa<TruncInst>(I) && I.getType()->isIntegerTy(WordBits) &&
      isa<BitCastInst, ZExtInst>(I.getOperand(0)))
    return wordOf(B, I.getOperand(0), 0);
  if (!I.getType()->isIntegerTy(2 * WordBits))
    return nullptr;
  if (match(&I, m_LShr(m_Value(X), Word)))
    return B.CreateZExt(wordOf(B, X, 1), I.getType());
  if (match(&I, m_And(m_Value(X), m_SpecificInt(UINT32_MAX))))
    return B.CreateZExt(wordOf(B, X, 0), I.getType());
  if (match(&I, m_c_Or(m_ZExt(m_Value(X)), m_Shl(m_Value(Y), Word))) &&
      bitsOf(X) == WordBits)
    return joinWords(B, X, wordOf(B, Y, 0));
  return nullptr;
}

void exposeWords(Job &J) {
  if (wordFormOf(J.Target) == WordForm::None ||
      J.Target.LimbBits != 2 * WordBits)
    return;
  LimbBuilder B(J.M.getContext());
  for (Function &F : J.M) {
    SmallVector<WeakTrackingVH> Replaced;
    for (Instruction &I : instructions(F)) {
      B.SetInsertPoint(&I);
      if (Value *Move = I.use_empty() ? nullptr : asMove(B, I)) {
        J.markChanged(F);
        I.replaceAllUsesWith(Move);
        Replaced.push_back(&I);
      }
    }
    RecursivelyDeleteTriviallyDeadInstructions(Replaced);
  }
}

} // namespace spirv_legalize
