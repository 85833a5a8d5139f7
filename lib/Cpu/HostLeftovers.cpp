// Assembly that says nothing, and x86's additions with a carry.

#include "Cpu/Steps.h"
#include "Lower/Replace.h"
#include "Support/Compat.h"
#include "Target/Intrinsics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace spirv_legalize {

/// What each output of an empty statement is: the input that is tied to it.
/// Unset for any other instruction.
static std::optional<SmallVector<Value *>>
resultsOfEmptyAssembly(Instruction &I) {
  auto *Call = dyn_cast<CallInst>(&I);
  auto *Assembly =
      Call ? dyn_cast<InlineAsm>(Call->getCalledOperand()) : nullptr;
  static const Regex Empty(
      "^([[:space:]]|/\\*([^*]|\\*[^/])*\\*/|(#|//)[^\n]*)*$");
  if (!Assembly || !Empty.match(Assembly->getAsmString()))
    return std::nullopt;
  InlineAsm::ConstraintInfoVector Constraints = Assembly->ParseConstraints();
  SmallVector<Value *> Operands, Results;
  unsigned Next = 0;
  for (InlineAsm::ConstraintInfo &Constraint : Constraints)
    Operands.push_back(Constraint.hasArg() ? Call->getArgOperand(Next++)
                                           : nullptr);
  for (auto [Constraint, Operand] : zip(Constraints, Operands)) {
    if (Constraint.Type != InlineAsm::isOutput || Operand)
      continue;
    Type *Ty = I.getType()->isStructTy()
                   ? I.getType()->getStructElementType(Results.size())
                   : I.getType();
    Results.push_back(Constraint.hasMatchingInput()
                          ? Operands[Constraint.MatchingInput]
                          : Constant::getNullValue(Ty));
    if (Results.back()->getType() != Ty)
      return std::nullopt;
  }
  return Results;
}

static Value *passThrough(LimbBuilder &B, Instruction &I) {
  SmallVector<Value *> Results = *resultsOfEmptyAssembly(I);
  if (!I.getType()->isStructTy())
    return Results.empty() ? nullptr : Results[0];
  Value *All = PoisonValue::get(I.getType());
  for (auto [At, Result] : enumerate(Results))
    All = B.CreateInsertValue(All, Result, At);
  return All;
}

static bool carries(Instruction &I) {
  return is_contained({"x86.addcarry", "x86.subborrow"},
                      intrinsicNameOf(I).rsplit('.').first);
}

static Value *lowerCarry(LimbBuilder &B, Instruction &I) {
  Type *Ty = I.getOperand(1)->getType();
  Intrinsic::ID Id = intrinsicNameOf(I).contains("add")
                         ? Intrinsic::uadd_with_overflow
                         : Intrinsic::usub_with_overflow;
  Value *First = B.CreateBinaryIntrinsic(Id, I.getOperand(1), I.getOperand(2));
  Value *Carry = B.CreateZExt(B.CreateIsNotNull(I.getOperand(0)), Ty);
  Value *Second =
      B.CreateBinaryIntrinsic(Id, B.CreateExtractValue(First, 0), Carry);
  Carry = B.CreateExtractValue(First, 1);
  Carry = B.CreateZExt(B.CreateOr(Carry, B.CreateExtractValue(Second, 1)),
                       B.getInt8Ty());
  return makePair(B, I.getType(), Carry, B.CreateExtractValue(Second, 0));
}

void lowerHostLeftovers(Job &J) {
  if (!J.Target.supports(Feature::InlineAssembly))
    replaceInstructions(
        J, [](Instruction &I) { return resultsOfEmptyAssembly(I).has_value(); },
        passThrough);
  replaceInstructions(J, carries, lowerCarry);
  // <iostream> asks for its library so.
  std::string Assembly = compat::assemblyOf(J.M);
  StringRef Text = StringRef(Assembly).trim();
  if (!Text.empty() && all_of(split(Text, '\n'), [](StringRef Line) {
        return Line.trim().starts_with(".globl");
      })) {
    J.markRewritten("module assembly", Type::getVoidTy(J.M.getContext()));
    J.M.setModuleInlineAsm(StringRef());
  }
}

} // namespace spirv_legalize
