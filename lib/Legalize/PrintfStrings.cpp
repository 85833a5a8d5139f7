// OpenCL's printf takes its format, and the strings for %s, from constant
// memory. C, HIP and SYCL keep them elsewhere, so printf gets a copy:
//
//   call i32 (ptr, ...) @printf(ptr @format, i32 %x)
//
// becomes
//
//   call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format.1, i32
//   %x)

#include "Kernel/BuiltinCalls.h"
#include "Kernel/Device.h"
#include "Kernel/PointerLimits.h"
#include "Kernel/PrintfFormat.h"
#include "Legalize/Steps.h"
#include "Support/Functions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/Regex.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace spirv_legalize {

/// OpenCL has one name for C's four lengths of 64 bits.
static std::string withOpenCLLengths(StringRef Format) {
  static const Regex Long(
      "^(([^%]|%%|%[^%])*%[-+ #0-9.*]*)(ll|[zjt])([diouxX])");
  std::string Text = Format.str();
  while (Long.match(Text))
    Text = Long.sub("\\1l\\4", Text);
  return Text;
}

static void passConstantStrings(Job &J, StringMap<GlobalVariable *> &Copies,
                                CallInst &Call) {
  SmallVector<Value *> Args(Call.args());
  IRBuilder<> B(&Call);
  SmallVector<unsigned> Strings{0};
  for (const Conversion &Next : conversionsOf(Call))
    if (Next.letter() == 's')
      Strings.push_back(Next.valueArgument());
  for (unsigned At : Strings) {
    std::optional<StringRef> Literal = literalAt(Args[At]);
    if (!Literal)
      continue;
    std::string Text = At ? Literal->str() : withOpenCLLengths(*Literal);
    // Mesa takes no address inside a string.
    if (Args[At]->getType()->getPointerAddressSpace() == ConstantSpace &&
        (isa<GlobalVariable>(Args[At]->stripPointerCasts()) ||
         !J.Target.suffers(Fault::StringOffsets)) &&
        Text == *Literal)
      continue;
    GlobalVariable *&Copy = Copies[Text];
    if (!Copy)
      Copy = B.CreateGlobalString(Text, "legalize.string", ConstantSpace);
    Args[At] = Copy;
  }
  // A SPIR-V bool has no bits to print.
  for (Value *&Arg : Args)
    if (Arg->getType()->isIntegerTy(1))
      Arg = B.CreateZExt(Arg, B.getInt32Ty());
  if (equal(Args, Call.args()) && Call.getCalledFunction())
    return;

  J.markRewritten(Call);
  CallInst *New = createCall(B, *declarePrintf(J.M, Args[0]->getType()), Args);
  if (!Call.use_empty())
    Call.replaceAllUsesWith(B.CreateSExtOrTrunc(New, Call.getType()));
  Call.eraseFromParent();
}

/// The strings that only printf read would stay in global memory, which not
/// every driver has.
static void eraseUnusedStrings(SmallVectorImpl<WeakTrackingVH> &Pointers) {
  SmallVector<const Value *> Objects;
  for (Value *Pointer : Pointers)
    getUnderlyingObjects(Pointer, Objects);
  SetVector<GlobalVariable *> Strings;
  for (const Value *Object : Objects)
    if (auto *String = dyn_cast<GlobalVariable>(const_cast<Value *>(Object)))
      Strings.insert(String);
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Pointers);
  for (GlobalVariable *String : Strings) {
    String->removeDeadConstantUsers();
    if (String->use_empty() && String->hasLocalLinkage())
      String->eraseFromParent();
  }
}

void lowerPrintfStrings(Job &J) {
  StringMap<GlobalVariable *> Strings;
  SmallVector<WeakTrackingVH> Pointers;
  for (Function &F : J.M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (CallInst *Call = asPrintfCall(I)) {
        copy_if(Call->operand_values(), std::back_inserter(Pointers),
                [](Value *V) { return V->getType()->isPointerTy(); });
        passConstantStrings(J, Strings, *Call);
      }
  eraseUnusedStrings(Pointers);
}

void checkPrintfFormats(Job &J) {
  if (J.Target.supports(Feature::RelaxedPrintf))
    return;
  for (Function &F : J.M)
    for (Instruction &I : instructions(F))
      if (asPrintfCall(I) &&
          I.getOperand(0)->getType()->getPointerAddressSpace() != ConstantSpace)
        J.Diags.error(&I, variableFormat());
}

} // namespace spirv_legalize
