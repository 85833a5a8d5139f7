// OpenCL's printf takes its format, and the strings for %s, from constant
// memory. C, HIP and SYCL keep them elsewhere, so printf gets a copy:
//
//   call i32 (ptr, ...) @printf(ptr @format, i32 %x)
//
// becomes
//
//   call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format.1, i32
//   %x)

#include "Check/PointerRefusals.h"
#include "Prepare/Steps.h"
#include "Support/Functions.h"
#include "Target/Builtins.h"
#include "Target/Device.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/Regex.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

/// Makes copies in constant memory of the strings that pointers lead to.
class ConstantStrings {
public:
  explicit ConstantStrings(Module &M) : M(M) {}

  /// Null unless every value of Pointer is a constant string.
  Value *twinOf(Value *Pointer, bool AsFormat) {
    IsFormat = AsFormat;
    SmallPtrSet<Value *, 8> Seen;
    return isKnown(Pointer, Seen) ? build(Pointer) : nullptr;
  }

private:
  static bool isKnown(Value *Pointer, SmallPtrSetImpl<Value *> &Seen);
  Value *build(Value *Pointer);

  Module &M;
  bool IsFormat = false;
  StringMap<GlobalVariable *> Copies;
  DenseMap<Value *, Instruction *> Twins;
};

} // namespace

static auto choicesOf(Value *Pointer) {
  return drop_begin(cast<User>(Pointer)->operands(), isa<SelectInst>(Pointer));
}

bool ConstantStrings::isKnown(Value *Pointer, SmallPtrSetImpl<Value *> &Seen) {
  Pointer = Pointer->stripPointerCasts();
  StringRef Text;
  if (!isa<PHINode, SelectInst>(Pointer))
    return getConstantStringInfo(Pointer, Text);
  return !Seen.insert(Pointer).second ||
         all_of(choicesOf(Pointer), [&](Value *V) { return isKnown(V, Seen); });
}

/// OpenCL has one name for C's four lengths of 64 bits.
static std::string withOpenCLLengths(StringRef Format) {
  static const Regex Long(
      "^(([^%]|%%|%[^%])*%[-+ #0-9.*]*)(ll|[zjt])([diouxX])");
  std::string Text = Format.str();
  while (Long.match(Text))
    Text = Long.sub("\\1l\\4", Text);
  return Text;
}

Value *ConstantStrings::build(Value *Pointer) {
  Pointer = Pointer->stripPointerCasts();
  if (StringRef Original; getConstantStringInfo(Pointer, Original)) {
    std::string Text = IsFormat ? withOpenCLLengths(Original) : Original.str();
    GlobalVariable *&Copy = Copies[Text];
    if (!Copy)
      Copy =
          IRBuilder<>(M.getContext())
              .CreateGlobalString(Text, "legalize.string", ConstantSpace, &M);
    return Copy;
  }
  if (Value *Twin = Twins.lookup(Pointer))
    return Twin;
  auto *Choice = cast<Instruction>(Pointer);
  Instruction *Twin = Twins[Pointer] =
      IRBuilder<>(Choice).Insert(Choice->clone());
  Twin->mutateType(PointerType::get(M.getContext(), ConstantSpace));
  for (Use &Operand : choicesOf(Twin))
    Operand = build(Operand);
  return Twin;
}

/// The format, and the arguments that a %s prints.
static SmallVector<unsigned> stringArguments(CallInst &Call) {
  SmallVector<unsigned> Found{0};
  StringRef Format;
  getConstantStringInfo(Call.getArgOperand(0)->stripPointerCasts(), Format);
  for (unsigned At = 1; !(Format = Format.split('%').second).empty();) {
    StringRef Modifiers = Format.take_until(
        [](char C) { return StringRef("%aAcdeEfFgGiopsuxX").contains(C); });
    Format = Format.drop_front(Modifiers.size());
    At += Modifiers.count('*');
    if (Format.starts_with("s") && At < Call.arg_size())
      Found.push_back(At);
    At += !Format.consume_front("%");
  }
  return Found;
}

static void passConstantStrings(Job &J, ConstantStrings &Strings,
                                CallInst &Call) {
  SmallVector<Value *> Args(Call.args());
  IRBuilder<> B(&Call);
  for (unsigned At : stringArguments(Call))
    if (Args[At]->getType()->isPointerTy() &&
        Args[At]->getType()->getPointerAddressSpace() != ConstantSpace)
      if (Value *Twin = Strings.twinOf(Args[At], At == 0))
        Args[At] = Twin;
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
  ConstantStrings Strings(J.M);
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
