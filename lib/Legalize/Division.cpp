// Chooses the cheapest way to divide that the known bits of the operands allow.

#include "Kernel/Replace.h"
#include "Kernel/Shape.h"
#include "Legalize/LimbFunctions.h"
#include "Legalize/Limbs/FoldModulus.h"
#include "Legalize/ReducedFactors.h"
#include "Legalize/Steps.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace spirv_legalize {

/// Limb products in a division that is expanded in place.
constexpr unsigned MaxInlineProducts = 8;
/// Limbs in a division that has an unrolled helper.
constexpr unsigned MaxUnrolledLimbs = 4;
/// Limbs in a division that a GPU keeps in registers.
constexpr unsigned MaxLimbsInWords = 8;

namespace {

struct Operand {
  Value *Number;
  /// Whether it may be negative.
  bool Signed;
  /// Enough for its magnitude, and for the sign if it has one.
  unsigned Bits;

  Operand(Value *Number, bool InSignedDivision, const DataLayout &DL)
      : Number(Number) {
    KnownBits Known = computeKnownBits(Number, DL);
    Signed = InSignedDivision && !Known.isNonNegative();
    Bits = Signed ? ComputeMaxSignificantBits(Number, DL)
                  : std::max(1U, Known.countMaxActiveBits());
  }

  Value *as(LimbBuilder &B, Type *Ty) const {
    return B.CreateIntCast(Number, Ty, Signed);
  }
  Value *sign(LimbBuilder &B) const {
    return Signed ? B.signOf(Number) : constantLike(Number, 0);
  }
  Value *magnitude(LimbBuilder &B, Type *Ty) const {
    Value *Sized = as(B, Ty);
    return Signed ? B.negateIf(B.signOf(Sized), Sized) : Sized;
  }
};

/// What is worked out from a divisor before it is used.
struct PreparedDivisor {
  Reciprocal Inverted;
  /// Only for a divisor of one limb.
  Value *BaseRest;
};

class DivisionExpander {
public:
  DivisionExpander(Job &J, LimbFunctions &Shared, Function &F,
                   ArrayRef<Instruction *> Divisions);

  void lower(Instruction &I);

private:
  QuotientAndRemainder divide(Instruction &I, bool Signed);
  QuotientAndRemainder divideMagnitudes(Instruction &I, const Operand &L,
                                        const Operand &R);
  QuotientAndRemainder divideInWords(Instruction &I, Value *Dividend,
                                     const Operand &Divisor, Type *Ty);
  Loop *outermostLoopFor(Instruction &I, const Operand &Divisor);
  void insertBefore(Loop *Outermost);
  std::optional<PreparedDivisor> prepareAhead(Instruction &I,
                                              const Operand &Divisor, Type *Ty);
  Type *limbsFor(unsigned Bits) { return B.getIntNTy(alignTo(Bits, LimbBits)); }
  void remark(Instruction &I, StringRef How);

  Job &J;
  LimbFunctions &Shared;
  const unsigned LimbBits;
  DominatorTree Dominators;
  LoopInfo Loops;
  LimbBuilder B;
  /// The latest division of each pair of operands, and its block.
  DenseMap<std::tuple<Value *, Value *, unsigned>,
           std::pair<BasicBlock *, QuotientAndRemainder>>
      Done;
  DenseMap<std::tuple<Value *, Loop *, Type *, unsigned>, PreparedDivisor>
      Hoisted;
  /// Those beside which the function has no quotient of the same operands.
  DenseSet<Instruction *> LoneRemainders;
  /// For the division of a product, the factor that is at most the divisor.
  DenseMap<Instruction *, unsigned> ReducedFactors;
};

} // namespace

/// A driver multiplies by the reciprocal of a constant.
static bool needsSoftwareDivision(const Job &J, Value *Divisor) {
  return wordFormOf(J.Target) != WordForm::None &&
         bitsOf(Divisor) == J.Target.LimbBits && !isa<Constant>(Divisor);
}

static bool isQuotient(const Instruction &I) {
  return I.getOpcode() == Instruction::UDiv ||
         I.getOpcode() == Instruction::SDiv;
}

DivisionExpander::DivisionExpander(Job &J, LimbFunctions &Shared, Function &F,
                                   ArrayRef<Instruction *> Divisions)
    : J(J), Shared(Shared), LimbBits(J.Target.LimbBits), Dominators(F),
      Loops(Dominators), B(F.getContext()) {
  DenseSet<std::pair<Value *, Value *>> Quotients;
  for (Instruction *I : Divisions)
    if (isQuotient(*I))
      Quotients.insert({I->getOperand(0), I->getOperand(1)});
  for (Instruction *I : Divisions)
    if (!Quotients.contains({I->getOperand(0), I->getOperand(1)}))
      LoneRemainders.insert(I);
  // Now, while the other remainders are still there to be seen.
  for (Instruction *I : Divisions)
    if (std::optional<unsigned> Factor = findReducedFactor(*I, Dominators))
      ReducedFactors[I] = *Factor;
}

void DivisionExpander::remark(Instruction &I, StringRef How) {
  bool InLoop = Loops.getLoopFor(I.getParent());
  remarkOnCost(I, InLoop ? "WideDivisionInLoop" : "WideDivision",
               describe(I.getType()) + " division" +
                   (InLoop ? " in a loop " : " ") + How);
}

/// The outermost loop in which the divisor does not change, if any.
Loop *DivisionExpander::outermostLoopFor(Instruction &I,
                                         const Operand &Divisor) {
  Loop *Outermost = nullptr;
  bool Moved = false;
  for (Loop *L = Loops.getLoopFor(I.getParent());
       L && L->makeLoopInvariant(Divisor.Number, Moved); L = L->getParentLoop())
    Outermost = L;
  return Outermost;
}

void DivisionExpander::insertBefore(Loop *Outermost) {
  if (Outermost)
    B.SetInsertPoint(Dominators[Outermost->getHeader()]
                         ->getIDom()
                         ->getBlock()
                         ->getTerminator());
}

QuotientAndRemainder DivisionExpander::divideInWords(Instruction &I,
                                                     Value *Dividend,
                                                     const Operand &Divisor,
                                                     Type *Ty) {
  remark(I, "loops over the words of its quotient");
  WordDivisor By;
  {
    IRBuilderBase::InsertPointGuard Guard(B);
    insertBefore(outermostLoopFor(I, Divisor));
    By = prepareInWords(B, Divisor.magnitude(B, Ty), LimbBits);
  }
  return Shared.divide(B, Dividend, By);
}

/// For a constant, or before the loops in which the divisor does not change.
std::optional<PreparedDivisor>
DivisionExpander::prepareAhead(Instruction &I, const Operand &Divisor,
                               Type *Ty) {
  Loop *Outermost = outermostLoopFor(I, Divisor);
  if (!Outermost && !isa<ConstantInt>(Divisor.Number))
    return std::nullopt;
  auto [Entry, IsNew] =
      Hoisted.try_emplace({Divisor.Number, Outermost, Ty, Divisor.Signed});
  if (IsNew) {
    IRBuilderBase::InsertPointGuard Guard(B);
    insertBefore(Outermost);
    Limbs Parts = splitIntoLimbs(B, Divisor.magnitude(B, Ty), LimbBits);
    Reciprocal Inverted =
        reciprocalOf(B, Parts, [&](LimbBuilder &, Value *Leading) {
          WordForm Form = wordFormOf(J.Target);
          return Form == WordForm::None || isa<Constant>(Leading)
                     ? inverseOf(B, Leading)
                     : inverseInWords(B, Form, Leading);
        });
    Entry->second = {Inverted, baseModulo(B, Parts[0], Inverted)};
  }
  return Entry->second;
}

QuotientAndRemainder DivisionExpander::divideMagnitudes(Instruction &I,
                                                        const Operand &L,
                                                        const Operand &R) {
  Type *Ty = limbsFor(std::max(L.Bits, R.Bits));
  Value *Dividend = L.magnitude(B, Ty), *Divisor = R.magnitude(B, Ty);
  unsigned Length = bitsOf(Dividend) / LimbBits;
  if (Length == 1 && needsSoftwareDivision(J, Divisor))
    return Shared.divideLimb(B, Dividend, Divisor, false);
  if (Length == 1)
    return {B.CreateUDiv(Dividend, Divisor), B.CreateURem(Dividend, Divisor)};

  auto *Fixed = dyn_cast<ConstantInt>(Divisor);
  if (Fixed && Fixed->getValue().isPowerOf2())
    return {B.lshr(Dividend, Fixed->getValue().logBase2()),
            B.bitAnd(Dividend, B.getInt(Fixed->getValue() - 1))};

  if (Value *Rest = Fixed && LoneRemainders.contains(&I)
                        ? remainderByFolding(B, Dividend, L.Bits,
                                             Fixed->getValue(), LimbBits)
                        : nullptr)
    return {constantLike(Rest, 0), Rest};

  Type *ShortTy = limbsFor(
      Fixed ? std::max(1U, Fixed->getValue().getActiveBits()) : R.Bits);
  unsigned Used = ShortTy->getIntegerBitWidth() / LimbBits;
  bool FitsInline =
      (Fixed || Used == 1) && (Length - Used + 1) * Used <= MaxInlineProducts;
  if (wordFormOf(J.Target) != WordForm::None && Length <= MaxLimbsInWords &&
      !(FitsInline && (Fixed ? Used == 1 : bool(outermostLoopFor(I, R)))))
    return divideInWords(I, Dividend, R, ShortTy);
  if (Length > MaxUnrolledLimbs && !(Fixed && FitsInline))
    return {};
  std::optional<PreparedDivisor> Prepared = prepareAhead(I, R, Ty);
  if (!Fixed)
    remark(I, Prepared
                  ? "multiplies by a reciprocal that is made before the loop"
                  : "calls a helper, because the divisor varies");
  if (!Prepared)
    return Shared.divide(B, Dividend, Divisor, std::nullopt);
  if (!FitsInline)
    return Shared.divide(B, Dividend, Divisor, Prepared->Inverted);
  Divisor = B.CreateTrunc(Divisor, ShortTy);
  if (Length == 2 && Used == 1 && !L.Signed && !R.Signed &&
      ReducedFactors.count(&I)) {
    auto &Product = cast<User>(*L.Number);
    auto Factor = [&](unsigned At) {
      return B.CreateTrunc(Product.getOperand(At), ShortTy);
    };
    unsigned Reduced = ReducedFactors.lookup(&I);
    if (bitsOf(&I) >= 2 * LimbBits &&
        Operand(Product.getOperand(!Reduced), false, J.Types.ModuleLayout)
                .Bits <= LimbBits)
      return divideProduct(B, Factor(Reduced), Factor(!Reduced), Divisor,
                           Prepared->Inverted);
  }
  QuotientAndRemainder Result =
      spirv_legalize::divide(B, Dividend, Divisor, Prepared->Inverted);
  // The clean-up then removes the quotient's digits.
  if (Length == 2 && Used == 1 && LoneRemainders.contains(&I))
    Result.Remainder = remainderOfTwoByOne(
        B, Dividend, Divisor, Prepared->Inverted, Prepared->BaseRest);
  return Result;
}

QuotientAndRemainder DivisionExpander::divide(Instruction &I, bool Signed) {
  Operand L(I.getOperand(0), Signed, J.Types.ModuleLayout);
  Operand R(I.getOperand(1), Signed, J.Types.ModuleLayout);
  Type *Ty = I.getType();
  Signed = L.Signed || R.Signed;
  auto Restore = [&](QuotientAndRemainder Result, bool Extend) {
    return QuotientAndRemainder{B.CreateIntCast(Result.Quotient, Ty, Extend),
                                B.CreateIntCast(Result.Remainder, Ty, Extend)};
  };

  // One more bit of the dividend holds the least number divided by -1.
  unsigned Bits = std::min(
      bitsOf(&I), std::max(L.Bits + Signed, R.Bits + (Signed && !R.Signed)));
  if (Bits <= LimbBits) {
    Type *LimbTy = Shape(B.getIntNTy(std::max(Bits, 8U)), LimbBits).LimbTy;
    Value *X = L.as(B, LimbTy), *Y = R.as(B, LimbTy);
    if (Bits > LimbBits / 2 && needsSoftwareDivision(J, Y))
      return Restore(Shared.divideLimb(B, X, Y, Signed), Signed);
    return Restore(
        {B.CreateBinOp(Signed ? Instruction::SDiv : Instruction::UDiv, X, Y),
         B.CreateBinOp(Signed ? Instruction::SRem : Instruction::URem, X, Y)},
        Signed);
  }
  if (QuotientAndRemainder Result = divideMagnitudes(I, L, R);
      Result.Quotient) {
    Result = Restore(Result, false);
    Value *Sign = L.sign(B);
    return {B.negateIf(B.bitXor(Sign, R.sign(B)), Result.Quotient),
            B.negateIf(Sign, Result.Remainder)};
  }
  remark(I, "becomes a loop over memory");
  Value *X = L.as(B, limbsFor(Bits)), *Y = R.as(B, limbsFor(Bits));
  return Restore(Shared.divideLong(B, X, Y, Signed), Signed);
}

void DivisionExpander::lower(Instruction &I) {
  J.markRewritten(I);
  B.SetInsertPoint(&I);
  unsigned Op = I.getOpcode();
  bool Signed = Op == Instruction::SDiv || Op == Instruction::SRem;
  // What serves a lone remainder may lack the quotient.
  auto &[Block, Result] = Done[{I.getOperand(0), I.getOperand(1),
                                2 * Signed + LoneRemainders.contains(&I)}];
  if (!Block || !Dominators.dominates(Block, I.getParent())) {
    Block = I.getParent();
    Result = divide(I, Signed);
  }
  I.replaceAllUsesWith(isQuotient(I) ? Result.Quotient : Result.Remainder);
  I.eraseFromParent();
}

void lowerDivision(Job &J) {
  replaceInstructions(
      J,
      [&](Instruction &I) {
        return I.isIntDivRem() && I.getType()->isVectorTy() &&
               needsSoftwareDivision(J, I.getOperand(1));
      },
      scalarize);
  auto IsIllegal = [&](Instruction &I) {
    return I.isIntDivRem() && I.getType()->isIntegerTy() &&
           !J.Types.isLegal(I.getType());
  };
  auto IsWanted = [&](Instruction &I) {
    return IsIllegal(I) ||
           (I.isIntDivRem() && needsSoftwareDivision(J, I.getOperand(1)));
  };
  LimbFunctions Shared(J);
  for (Function &F : J.M)
    // The words of an 8-bit limb, which tests use, need a second round.
    for (bool Found = any_of(instructions(F), IsWanted); Found;) {
      SmallVector<Instruction *> Divisions;
      for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
        append_range(Divisions,
                     make_pointer_range(make_filter_range(*Block, IsWanted)));
      DivisionExpander Divider(J, Shared, F, Divisions);
      for (Instruction *I : Divisions)
        Divider.lower(*I);
      Found = !Divisions.empty() && any_of(instructions(F), IsIllegal);
    }
}

} // namespace spirv_legalize
