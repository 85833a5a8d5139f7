#include "Probes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace exhaust {

template <typename T> static Value *hostAddress(IRBuilder<> &B, T *Pointer) {
  return B.CreateIntToPtr(B.getInt64(reinterpret_cast<uintptr_t>(Pointer)),
                          B.getPtrTy());
}

void Probes::watchShifts(Module &M) {
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      if (!I.isShift())
        continue;
      IRBuilder<> B(&I);
      Value *Width =
          ConstantInt::get(I.getType(), I.getType()->getIntegerBitWidth());
      Value *TooFar = B.CreateICmpUGE(I.getOperand(1), Width);
      if (TooFar == B.getFalse())
        continue;
      Value *Flag = hostAddress(B, &WideShift);
      Value *Before = B.CreateLoad(B.getInt8Ty(), Flag);
      B.CreateStore(B.CreateOr(Before, B.CreateZExt(TooFar, B.getInt8Ty())),
                    Flag);
    }
}

unsigned Probes::pass(Probes *Self, unsigned Site, unsigned Condition) {
  Self->Taken |= Condition << Site;
  // The second round would make up for the first.
  bool Follows = Site % StepCount == AddBackTwice && Site - 1 == Self->Disabled;
  return Condition && Site != Self->Disabled && !Follows;
}

Value *Probes::gate(IRBuilder<> &B, Value *Which, Value *Condition) {
  StringRef Name = B.GetInsertBlock()->getParent()->getName();
  Place Where = !Name.starts_with("legalize.") ? Inline
                : Name.contains(".long")       ? Loop
                                               : Helper;
  Type *Word = B.getInt32Ty();
  Value *Site = B.CreateAdd(Which, B.getInt32(Where * StepCount));
  return B.CreateIsNotNull(B.CreateCall(
      FunctionType::get(Word, {B.getPtrTy(), Word, Word}, false),
      hostAddress(B, &pass),
      {hostAddress(B, this), Site, B.CreateZExt(Condition, Word)}));
}

/// The condition may also correct the digit, so all its uses change.
void Probes::gateCondition(Value *Test, Step Which) {
  auto *Condition = cast<Instruction>(Test);
  SmallVector<Use *> Uses(make_pointer_range(Condition->uses()));
  IRBuilder<> B(Condition->getNextNode());
  Value *Gated = gate(B, B.getInt32(Which), Condition);
  for (Use *U : Uses)
    U->set(Gated);
}

void Probes::gateMask(Instruction &Mask, Value *Which) {
  SmallVector<Use *> Uses(make_pointer_range(Mask.uses()));
  IRBuilder<> B(Mask.getNextNode());
  Value *Gated = B.CreateSelect(gate(B, Which, B.CreateIsNotNull(&Mask)), &Mask,
                                Constant::getNullValue(Mask.getType()));
  for (Use *U : Uses)
    U->set(Gated);
}

/// The user that lowers Digit by the sign bit of what remains, and that sign.
static std::pair<Value *, Instruction *> findDecrement(Value *Digit) {
  auto Top = m_SpecificInt(Digit->getType()->getIntegerBitWidth() - 1);
  for (User *U : Digit->users())
    if (match(U, m_Add(m_Specific(Digit), m_AShr(m_Value(), Top))) ||
        match(U, m_Sub(m_Specific(Digit), m_LShr(m_Value(), Top))))
      return {U, cast<Instruction>(U->getOperand(1))};
  return {};
}

void Probes::watchAddBack(SelectInst &Estimate) {
  IRBuilder<> B(Estimate.getContext());
  if (auto [Lowered, First] = findDecrement(&Estimate); First) {
    if (Instruction *Second = findDecrement(Lowered).second)
      gateMask(*Second, B.getInt32(AddBackTwice));
    return gateMask(*First, B.getInt32(AddBackOnce));
  }
  // In a loop, one sign serves both rounds.
  auto Digit =
      find_if(Estimate.users(), [](User *U) { return isa<PHINode>(U); });
  if (Digit == Estimate.user_end())
    return;
  if (Instruction *Sign = findDecrement(*Digit).second) {
    B.SetInsertPoint(Sign);
    gateMask(*Sign,
             B.CreateSelect(B.CreateICmpEQ(*Digit, &Estimate),
                            B.getInt32(AddBackOnce), B.getInt32(AddBackTwice)));
  }
}

void Probes::watchSelect(SelectInst &Select) {
  Value *Then = Select.getTrueValue(), *Else = Select.getFalseValue();
  if (match(Then, m_Select(m_Value(), m_SpecificInt(2), m_One()))) {
    gateCondition(Select.getCondition(), ReciprocalOnce);
    gateCondition(cast<SelectInst>(Then)->getCondition(), ReciprocalTwice);
  } else if (match(Then, m_c_Add(m_Specific(Else), m_Value()))) {
    gateCondition(Select.getCondition(), DigitTooLarge);
  } else if (match(Then, m_Sub(m_Specific(Else), m_Value()))) {
    gateCondition(Select.getCondition(), DigitTooSmall);
  } else if (match(Then, m_AllOnes()) && !Then->getType()->isIntegerTy(1)) {
    // An estimate needs no remainder, so this step has lost its select.
    if (Value *Raise; match(Else, m_Add(m_Value(), m_ZExt(m_Value(Raise)))))
      gateCondition(Raise, DigitTooSmall);
    watchAddBack(Select);
    gateCondition(Select.getCondition(), DigitClamped);
  }
}

void Probes::watchCorrections(Module &M) {
  SmallVector<SelectInst *> Selects;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Select = dyn_cast<SelectInst>(&I))
        Selects.push_back(Select);
  for (SelectInst *Select : Selects)
    watchSelect(*Select);
}

void Probes::countDecisiveSteps(function_ref<bool()> RunIsRight) {
  for (uint32_t Left = Taken; Left; Left &= Left - 1) {
    Disabled = countr_zero(Left);
    Decisive[Disabled] += !RunIsRight();
  }
  Disabled = SiteCount;
  Taken = WideShift = 0;
}

bool Probes::reportCorrections(raw_ostream &Out) const {
  static constexpr const char *Names[StepCount] = {
      "reciprocal lowered", "reciprocal lowered twice",
      "digit lowered",      "digit raised",
      "digit clamped",      "divisor added back",
      "added back twice"};
  const char *Row = "{0,-26}{1,10}{2,10}{3,10}\n";
  Out << formatv(Row, "results that needed", "inline", "helper", "loop");
  for (auto [At, Name] : enumerate(Names))
    Out << formatv(Row, Name, Decisive[Inline * StepCount + At],
                   Decisive[Helper * StepCount + At],
                   Decisive[Loop * StepCount + At]);
  return !is_contained(Decisive, 0U);
}

} // namespace exhaust
