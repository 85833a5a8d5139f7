// llc's CodeGenPrepare turns a compare that tests for a carry into
// uadd.with.overflow, and so into OpIAddCarry, which pocl cannot link. The same
// test in other words escapes it, and the device's optimizer still finds it.

#include "Kernel/Replace.h"
#include "Target/Steps.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace spirv_legalize {

using namespace PatternMatch;

namespace {

/// The values to which a function adds 1, and those to which it adds -1.
struct Counters {
  DenseSet<Value *> Up, Down;

  explicit Counters(Function &F) {
    for (Instruction &I : instructions(F)) {
      Value *X;
      if (match(&I, m_c_Add(m_Value(X), m_One())))
        Up.insert(X);
      else if (match(&I, m_Add(m_Value(X), m_AllOnes())))
        Down.insert(X);
    }
  }
};

} // namespace

static bool testsCarry(ICmpInst &Test, const Counters &Counted) {
  Value *L = Test.getOperand(0), *R = Test.getOperand(1), *Sum;
  if (!L->getType()->isIntegerTy())
    return false;
  if (match(&Test, m_UAddWithOverflow(m_Value(), m_Value(), m_Value(Sum))))
    return true;
  if (Test.getPredicate() == CmpInst::ICMP_EQ)
    return match(R, m_AllOnes()) && Counted.Up.contains(L);
  return Test.getPredicate() == CmpInst::ICMP_NE && isZero(R) &&
         Counted.Down.contains(L);
}

static void reword(ICmpInst &Test) {
  if (Test.isEquality()) {
    if (isZero(Test.getOperand(0)))
      Test.swapOperands();
    Test.setPredicate(Test.getPredicate() == CmpInst::ICMP_NE
                          ? CmpInst::ICMP_UGT
                      : isZero(Test.getOperand(1)) ? CmpInst::ICMP_ULE
                                                   : CmpInst::ICMP_UGE);
    return;
  }
  LimbBuilder B(&Test);
  Value *NoCarry = B.CreateICmp(Test.getInversePredicate(), Test.getOperand(0),
                                Test.getOperand(1));
  Test.replaceAllUsesWith(B.CreateNot(NoCarry));
  Test.eraseFromParent();
}

void rewordCarries(Job &J) {
  if (!J.Target.mayRunOn(Driver::Pocl))
    return;
  for (Function &F : J.M) {
    Counters Counted(F);
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (auto *Test = dyn_cast<ICmpInst>(&I);
          Test && testsCarry(*Test, Counted)) {
        J.markRewritten(I);
        reword(*Test);
      }
  }
}

} // namespace spirv_legalize
