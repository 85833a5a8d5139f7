// SPIR-V's bool is no integer: it has logic, but no arithmetic and no order.

#include "Kernel/Replace.h"
#include "Legalize/Steps.h"

using namespace llvm;

namespace spirv_legalize {

static bool isBool(const Value *V) {
  return V->getType()->isIntOrIntVectorTy(1);
}

static bool computesOnBools(const Profile &Target, Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::ICmp:
    return isBool(I.getOperand(0)) && cast<ICmpInst>(I).isRelational();
  case Instruction::FCmp:
    // SPIR-V has no instruction for these two.
    return is_contained({CmpInst::FCMP_FALSE, CmpInst::FCMP_TRUE},
                        cast<FCmpInst>(I).getPredicate());
  case Instruction::SIToFP:
    return isBool(I.getOperand(0));
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return isBool(&I);
  case Instruction::Trunc:
    return isBoolVector(I.getType()) && Target.suffers(Fault::BoolVectorTruncs);
  default:
    return I.isBinaryOp() && !I.isBitwiseLogicOp() && isBool(&I);
  }
}

static Value *compareBools(LimbBuilder &B, CmpInst::Predicate Pred, Value *L,
                           Value *R) {
  // As a signed number, true is -1.
  if ((ICmpInst::isGT(Pred) || ICmpInst::isGE(Pred)) != CmpInst::isSigned(Pred))
    std::swap(L, R);
  L = B.CreateNot(L);
  return CmpInst::isStrictPredicate(Pred) ? B.bitAnd(L, R) : B.bitOr(L, R);
}

static Value *lowerBoolOperation(LimbBuilder &B, Instruction &I) {
  Value *X = I.getOperand(0);
  switch (I.getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub:
    return B.bitXor(X, I.getOperand(1));
  case Instruction::Mul:
    return B.bitAnd(X, I.getOperand(1));
  case Instruction::URem:
  case Instruction::SRem:
    return constantLike(X, 0);
  case Instruction::ICmp:
    return compareBools(B, cast<ICmpInst>(I).getPredicate(), X,
                        I.getOperand(1));
  case Instruction::FCmp:
    return ConstantInt::getBool(I.getType(), cast<FCmpInst>(I).getPredicate() ==
                                                 CmpInst::FCMP_TRUE);
  case Instruction::SIToFP:
    return B.select(X, ConstantFP::get(I.getType(), -1),
                    ConstantFP::get(I.getType(), 0));
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    return B.CreateIsNotNull(
        B.CreateFPToSI(X, I.getType()->getWithNewBitWidth(8)));
  case Instruction::Trunc:
    return B.CreateIsNotNull(B.bitAnd(X, constantLike(X, 1)));
  default:
    // The only defined shift is by zero, and the only defined divisor is true.
    return X;
  }
}

void lowerBooleans(Job &J) {
  replaceInstructions(
      J, [&](Instruction &I) { return computesOnBools(J.Target, I); },
      lowerBoolOperation);
}

} // namespace spirv_legalize
