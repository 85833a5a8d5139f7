// Chooses the cheapest way to divide that the known bits of the operands allow.

#include "Kernel/Replace.h"
#include "Kernel/Shape.h"
#include "Legalize/LimbFunctions.h"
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
};

} // namespace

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
}

void DivisionExpander::remark(Instruction &I, StringRef How) {
  bool InLoop = Loops.getLoopFor(I.getParent());
  remarkOnCost(I, InLoop ? "WideDivisionInLoop" : "WideDivision",
               describe(I.getType()) + " division" +
                   (InLoop ? " in a loop " : " ") + How);
}

/// For a constant, or before the loops in which the divisor does not change.
std::optional<PreparedDivisor>
DivisionExpander::prepareAhead(Instruction &I, const Operand &Divisor,
                               Type *Ty) {
  Loop *Outermost = nullptr;
  bool Moved = false;
  for (Loop *L = Loops.getLoopFor(I.getParent());
       L && L->makeLoopInvariant(Divisor.Number, Moved); L = L->getParentLoop())
    Outermost = L;
  if (!Outermost && !isa<ConstantInt>(Divisor.Number))
    return std::nullopt;
  auto [Entry, IsNew] =
      Hoisted.try_emplace({Divisor.Number, Outermost, Ty, Divisor.Signed});
  if (IsNew) {
    IRBuilderBase::InsertPointGuard Guard(B);
    if (Outermost)
      B.SetInsertPoint(Dominators[Outermost->getHeader()]
                           ->getIDom()
                           ->getBlock()
                           ->getTerminator());
    Limbs Parts = splitIntoLimbs(B, Divisor.magnitude(B, Ty), LimbBits);
    Entry->second = {reciprocalOf(B, Parts), baseModulo(B, Parts[0])};
  }
  return Entry->second;
}

QuotientAndRemainder DivisionExpander::divideMagnitudes(Instruction &I,
                                                        const Operand &L,
                                                        const Operand &R) {
  Type *Ty = limbsFor(std::max(L.Bits, R.Bits));
  Value *Dividend = L.magnitude(B, Ty), *Divisor = R.magnitude(B, Ty);
  unsigned Length = bitsOf(Dividend) / LimbBits;
  if (Length == 1)
    return {B.CreateUDiv(Dividend, Divisor), B.CreateURem(Dividend, Divisor)};

  auto *Fixed = dyn_cast<ConstantInt>(Divisor);
  if (Fixed && Fixed->getValue().isPowerOf2())
    return {B.lshr(Dividend, Fixed->getValue().logBase2()),
            B.bitAnd(Dividend, B.getInt(Fixed->getValue() - 1))};

  Type *ShortTy = limbsFor(
      Fixed ? std::max(1U, Fixed->getValue().getActiveBits()) : R.Bits);
  unsigned Used = ShortTy->getIntegerBitWidth() / LimbBits;
  bool FitsInline =
      (Fixed || Used == 1) && (Length - Used + 1) * Used <= MaxInlineProducts;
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
  auto &[Block, Result] = Done[{I.getOperand(0), I.getOperand(1), Signed}];
  if (!Block || !Dominators.dominates(Block, I.getParent())) {
    Block = I.getParent();
    Result = divide(I, Signed);
  }
  I.replaceAllUsesWith(isQuotient(I) ? Result.Quotient : Result.Remainder);
  I.eraseFromParent();
}

void lowerDivision(Job &J) {
  auto IsWanted = [&](Instruction &I) {
    return I.isIntDivRem() && I.getType()->isIntegerTy() &&
           !J.Types.isLegal(I.getType());
  };
  LimbFunctions Shared(J);
  for (Function &F : J.M) {
    if (none_of(instructions(F), IsWanted))
      continue;
    SmallVector<Instruction *> Divisions;
    for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
      append_range(Divisions,
                   make_pointer_range(make_filter_range(*Block, IsWanted)));
    DivisionExpander Divider(J, Shared, F, Divisions);
    for (Instruction *I : Divisions)
      Divider.lower(*I);
  }
}

} // namespace spirv_legalize
