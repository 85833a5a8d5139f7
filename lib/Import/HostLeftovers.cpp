// Removes inline assembly that computes nothing and the calls that only serve a
// process, and replaces x86's additions with a carry and glibc's fortified
// `printf`.

#include "Import/Steps.h"
#include "Kernel/BuiltinCalls.h"
#include "Kernel/Intrinsics.h"
#include "Kernel/Replace.h"
#include "Support/Compat.h"
#include "Support/Functions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

/// An output of an empty statement, which is the input that is tied to it.
struct Output {
  /// Null unless the output goes to memory.
  Value *Address;
  Value *Tied;
};

} // namespace

/// Unset for any other instruction, and for a statement that reads a register.
static std::optional<SmallVector<Output>>
outputsOfEmptyAssembly(Instruction &I) {
  auto *Call = dyn_cast<CallInst>(&I);
  auto *Assembly =
      Call ? dyn_cast<InlineAsm>(Call->getCalledOperand()) : nullptr;
  // Aligning the code and `nop` count as nothing too.
  static const Regex Empty(
      "^([[:space:];]|nop|[.](p2|b)?align[ "
      "\t0-9a-fx,]*|/\\*([^*]|\\*[^/])*\\*/|(#|//)[^\n]*)*$");
  if (!Assembly || !Empty.match(Assembly->getAsmString()))
    return std::nullopt;
  InlineAsm::ConstraintInfoVector Constraints = Assembly->ParseConstraints();
  SmallVector<Value *> Operands;
  unsigned Next = 0, Results = 0;
  for (InlineAsm::ConstraintInfo &Constraint : Constraints)
    Operands.push_back(Constraint.hasArg() ? Call->getArgOperand(Next++)
                                           : nullptr);
  SmallVector<Output> Outputs;
  for (auto [Constraint, Address] : zip(Constraints, Operands)) {
    if (Constraint.Type != InlineAsm::isOutput)
      continue;
    int Input = Constraint.isMultipleAlternative
                    ? Constraint.multipleAlternatives[0].MatchingInput
                    : Constraint.MatchingInput;
    if (Input < 0 && Address)
      continue;
    Type *Ty = Address ? nullptr
               : I.getType()->isStructTy()
                   ? I.getType()->getStructElementType(Results++)
                   : I.getType();
    if (Input < 0 || (Ty && Operands[Input]->getType() != Ty))
      return std::nullopt;
    // The tied input of `"+m"` is the address itself.
    if (!Constraints[Input].isIndirect)
      Outputs.push_back({Address, Operands[Input]});
  }
  return Outputs;
}

static Value *passThrough(LimbBuilder &B, Instruction &I) {
  Value *All =
      I.getType()->isStructTy() ? PoisonValue::get(I.getType()) : nullptr;
  unsigned Next = 0;
  SmallVector<Output> Outputs = *outputsOfEmptyAssembly(I);
  for (auto [Address, Tied] : Outputs)
    if (Address)
      B.CreateStore(Tied, Address);
    else
      All = I.getType()->isStructTy() ? B.CreateInsertValue(All, Tied, Next++)
                                      : Tied;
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

/// A program on a device has no end, and no streams to set up.
static bool onlyServesHost(Instruction &I) {
  Function *Callee = calleeOf(I);
  return Callee && Callee->isDeclaration() &&
         is_contained({"__cxa_atexit", "atexit", "_ZNSt8ios_base4InitC1Ev"},
                      Callee->getName());
}

/// It takes the level of `_FORTIFY_SOURCE` before the format.
static bool isFortifiedPrintf(Instruction &I) {
  Function *Callee = calleeOf(I);
  return Callee && Callee->isDeclaration() &&
         Callee->getName() == "__printf_chk" && Callee->arg_size() == 2 &&
         Callee->getArg(1)->getType()->isPointerTy() &&
         I.getType()->isIntegerTy(32);
}

static Value *callPlainPrintf(LimbBuilder &B, Instruction &I) {
  SmallVector<Value *> Args(drop_begin(cast<CallInst>(I).args()));
  return createCall(B, *declarePrintf(*I.getModule(), Args[0]->getType()),
                    Args);
}

void lowerHostLeftovers(Job &J) {
  replaceInstructions(
      J, onlyServesHost, [](LimbBuilder &, Instruction &I) -> Value * {
        return I.getType()->isVoidTy() ? nullptr
                                       : Constant::getNullValue(I.getType());
      });
  replaceInstructions(J, isFortifiedPrintf, callPlainPrintf);
  if (!J.Target.supports(Feature::InlineAssembly))
    replaceInstructions(
        J, [](Instruction &I) { return outputsOfEmptyAssembly(I).has_value(); },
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
