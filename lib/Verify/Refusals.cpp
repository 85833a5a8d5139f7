#include "Verify/Refusals.h"
#include "Kernel/Builtins.h"
#include "Kernel/Collectives.h"
#include "Kernel/Constants.h"
#include "Kernel/Device.h"
#include "Kernel/Heap.h"
#include "Kernel/Intrinsics.h"
#include "Kernel/LimbBuilder.h"
#include "Kernel/Limits.h"
#include "Kernel/Replace.h"
#include "Verify/ImageRefusals.h"
#include "Verify/PointerRefusals.h"
#include "Verify/TypeRefusals.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

constexpr size_t MaxQuotedAssembly = 80;

static Verdict checkAddressOfFunction(const Job &J, const Constant *C) {
  if (!J.Target.supports(Feature::FunctionPointers) &&
      containsConstant(C, [](const Constant *Part) {
        return isa<GlobalIFunc>(Part) ||
               (isa<Function>(Part) && !isEnqueuedBlock(*cast<Function>(Part)));
      }))
    return Refusal{"the address of a function is taken, which OpenCL "
                   "SPIR-V cannot express",
                   "call functions by name, through a switch if need be"};
  return std::nullopt;
}

static Verdict checkConstant(const Job &J, const Constant *C) {
  Verdict Found;
  containsConstant(C, [&](const Constant *Part) {
    if (const auto *Address = dyn_cast<GEPOperator>(Part))
      Found = refusalOfType(Address->getSourceElementType(), Role::Layout);
    else
      Found = refusalOfType(Part->getType(), Role::Layout);
    return Found.has_value();
  });
  return Found ? Found : checkAddressOfFunction(J, C);
}

static Verdict checkOperands(const Job &J, Instruction &I) {
  if (Verdict Found = refusalOfType(I.getType(), Role::Value))
    return Found;
  auto *Call = dyn_cast<CallBase>(&I);
  for (Use &Operand : Call ? Call->data_ops() : I.operands()) {
    if (Verdict Found = refusalOfType(Operand->getType(), Role::Value))
      return Found;
    if (isa<Constant>(Operand) && !isa<ConstantData>(Operand))
      if (Verdict Found = checkConstant(J, cast<Constant>(Operand)))
        return Found;
  }
  return std::nullopt;
}

static Verdict checkAtomic(const Job &J, Instruction &I, Type *Ty,
                           Align Alignment) {
  const DataLayout &DL = J.Types.ModuleLayout;
  uint64_t Bits = Ty->isPointerTy() ? J.Types.indexType()->getBitWidth()
                                    : DL.getTypeSizeInBits(Ty).getFixedValue();
  if (!I.isAtomic())
    return std::nullopt;
  if (Bits > 64)
    return Refusal{"an atomic operation on " + describe(Ty) +
                       " cannot be split: no device has atomics above 64 bits",
                   "use a 64-bit value, or guard the value with a lock"};
  if (Bits > J.Target.LimbBits || J.Target.LimbBits < 32)
    return Refusal{(Twine("a ") + Twine(Bits) + "-bit atomic operation on " +
                    describe(Ty) + " cannot be split into " +
                    Twine(J.Target.LimbBits) + "-bit limbs")
                       .str(),
                   "use a 32-bit value, or 64-bit limbs"};
  if (Alignment.value() * 8 < Bits)
    return Refusal{"an atomic operation on " + describe(Ty) +
                       " is not aligned to its size",
                   "align the value"};
  return std::nullopt;
}

static Verdict checkAlloca(const Job &J, AllocaInst &I) {
  if (I.getAddressSpace() != PrivateSpace)
    return Refusal{"an alloca is not in address space 0",
                   "compile for a SPIR-V target, or pass --address-space=" +
                       std::to_string(I.getAddressSpace()) + ":private"};
  if (needsGrowingStack(J, I))
    return Refusal{std::string(isa<ConstantInt>(I.getArraySize())
                                   ? "an alloca in a loop"
                                   : "a variable-size alloca") +
                       " needs the heap, which only a module with a kernel has",
                   "give the module with the kernel in the same command"};
  return std::nullopt;
}

static bool takesNativeTypes(const Job &J, CallInst &Call) {
  return J.Types.isNative(Call.getType()) &&
         all_of(Call.args(),
                [&](Value *Arg) { return J.Types.isNative(Arg->getType()); });
}

static Verdict refusalOfEmulation(const Job &J, CallInst &Call) {
  if (!J.Types.hasEmulatedFloat(Call) || worksOnPieces(Call))
    return std::nullopt;
  StringRef Name = intrinsicNameOf(Call);
  Type *Ty = Call.getOperand(0)->getType()->getScalarType();
  bool IsRefused =
      Name.empty() ? callsBuiltin(Call)
      : Name == "fptrunc.round"
          ? Call.getType()->getScalarType()->isX86_FP80Ty()
          : !Ty->isBFloatTy() &&
                is_contained({"acos",   "asin",     "atan",  "atan2", "cos",
                              "cosh",   "exp",      "exp10", "exp2",  "log",
                              "log10",  "log2",     "pow",   "powi",  "sin",
                              "sincos", "sincospi", "sinh",  "tan",   "tanh"},
                             Name);
  if (!IsRefused)
    return std::nullopt;
  return Refusal{
      ("'" + (Name.empty() ? displayName(*Call.getCalledFunction()) : Name) +
       "' has no form for " +
       (J.Target.emulates(Ty) ? "the emulated type " + describe(Ty)
                              : "an emulated float"))
          .str(),
      "convert to a float that the device has, and call it on that"};
}

static Verdict checkCall(const Job &J, CallInst &Call) {
  if (Call.isInlineAsm()) {
    if (J.Target.supports(Feature::InlineAssembly) && takesNativeTypes(J, Call))
      return std::nullopt;
    StringRef Text =
        StringRef(cast<InlineAsm>(Call.getCalledOperand())->getAsmString())
            .trim();
    return Refusal{("inline assembly cannot be expressed in SPIR-V: '" +
                    Text.split('\n').first.take_front(MaxQuotedAssembly) + "'")
                       .str(),
                   "write it in the source language, or call a builtin"};
  }
  auto *Callee = dyn_cast<Function>(
      Call.getCalledOperand()->stripPointerCastsAndAliases());
  if (!Callee && !J.Target.supports(Feature::FunctionPointers))
    return Refusal{
        "a call through a pointer cannot be expressed in OpenCL SPIR-V",
        "call functions by name, through a switch if need be"};
  if (!Callee)
    return std::nullopt;
  std::string Name = ("'" + Callee->getName() + "'").str();
  if (Callee->getFunctionType() != Call.getFunctionType() &&
      !asPrintfCall(Call) && !J.Target.supports(Feature::FunctionPointers))
    return Refusal{"the call does not match the signature of " + Name,
                   "make the declaration and the definition agree"};
  if (Callee->isVarArg() && !Callee->isIntrinsic() && !isBuiltin(*Callee))
    return Refusal{Name + " is variadic, which only printf may be",
                   "give the function fixed parameters"};
  if (Verdict Found = refusalOfImageCall(J, Call))
    return Found;
  if (Verdict Found = refusalOfEmulation(J, Call))
    return Found;
  if (std::optional<IntrinsicRule> Rule = ruleOf(Call)) {
    if (isRefusedIntrinsic(J.Target, Call))
      return Refusal{"the intrinsic " + Name + " has no form in SPIR-V",
                     "write it with plain instructions, or call a builtin"};
    if (intrinsicNameOf(Call).starts_with("constrained."))
      return Refusal{"the intrinsic " + Name +
                         " asks for a rounding mode that OpenCL lacks here",
                     "round to nearest; only conversions take another mode"};
    if (intrinsicNameOf(Call) == "clmul" && bitsOf(&Call) > MaxCarrylessBits)
      return Refusal{"the intrinsic " + Name + " has no lowering above " +
                         std::to_string(MaxCarrylessBits) + " bits",
                     "multiply in pieces"};
    if (intrinsicNameOf(Call).starts_with("masked.")
            ? !isLoweredMaskedAccess(Call)
            : Rule == IntrinsicRule::Native && !worksByLane(Call) &&
                  J.Types.hasIllegalType(Call) && !J.Types.isBoundary(Call))
      return Refusal{"the intrinsic " + Name +
                         " has no lowering for these types",
                     "write it with plain instructions, or use legal types"};
  } else if (isBuiltin(*Callee) && !takesNativeTypes(J, Call) &&
             !worksOnPieces(Call)) {
    return Refusal{"the builtin " + Name +
                       " is called with a type that no device has",
                   "call it on pieces of 32 or 64 bits"};
  }
  return std::nullopt;
}

static Verdict checkOperation(const Job &J, Instruction &I) {
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return checkAtomic(J, I, I.getType(), Load->getAlign());
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return checkAtomic(J, I, I.getOperand(0)->getType(), Store->getAlign());
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return checkAtomic(J, I, I.getType(), Update->getAlign());
  if (auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I))
    return checkAtomic(J, I, I.getOperand(1)->getType(), Swap->getAlign());
  if (auto *Variable = dyn_cast<AllocaInst>(&I))
    return checkAlloca(J, *Variable);
  if (auto *Call = dyn_cast<CallInst>(&I))
    return checkCall(J, *Call);
  if (I.isEHPad() || isa<InvokeInst, ResumeInst, CallBrInst, VAArgInst>(I))
    return Refusal{
        std::string(I.getOpcodeName()) + " cannot be expressed in SPIR-V",
        "compile without exceptions, `asm goto` and variadic functions"};
  return std::nullopt;
}

Verdict refusalOfTypes(const Job &J, Instruction &I) {
  if (Verdict Found = checkOperands(J, I))
    return Found;
  if (auto *Alloca = dyn_cast<AllocaInst>(&I)) {
    auto *Count = dyn_cast<ConstantInt>(Alloca->getArraySize());
    return refusalOfType(Alloca->getAllocatedType(), Role::Object,
                         Count ? Count->getLimitedValue() : 1);
  }
  if (auto *Address = dyn_cast<GetElementPtrInst>(&I))
    return refusalOfType(Address->getSourceElementType(), Role::Layout);
  if (auto *Call = dyn_cast<CallInst>(&I))
    for (unsigned At = 0; At < Call->arg_size(); ++At)
      if (Type *Ty = Call->getParamByValType(At))
        if (Verdict Found = refusalOfType(Ty, Role::Object))
          return Found;
  return std::nullopt;
}

Verdict refusalOfInstruction(const Job &J, Instruction &I) {
  if (Verdict Found = refusalOfTypes(J, I))
    return Found;
  if (Verdict Found = checkOperation(J, I))
    return Found;
  return refusalOfPointerUse(J, I);
}

Verdict refusalOfSignature(Function &F) {
  for (Type *Ty : F.getFunctionType()->subtypes())
    if (Verdict Found = refusalOfType(Ty, Role::Value))
      return Found;
  for (Argument &Arg : F.args())
    if (Type *Ty = Arg.getPointeeInMemoryValueType())
      if (Verdict Found = refusalOfType(Ty, Role::Object))
        return Found;
  if (F.isVarArg())
    return Refusal{"the function is variadic, which only printf may be",
                   "give it fixed parameters"};
  return std::nullopt;
}

Verdict refusalOfGlobal(const Job &J, GlobalVariable &Global) {
  if (Global.getName().starts_with("llvm."))
    return std::nullopt;
  if (Verdict Found = refusalOfType(Global.getValueType(), Role::Object))
    return Found;
  if (Global.isThreadLocal())
    return Refusal{"a thread-local variable cannot be expressed here",
                   "define it in address space 0, in the module of the kernel "
                   "that uses it"};
  if (Global.getAddressSpace() == LocalSpace && Global.isDeclaration() &&
      !Global.use_empty())
    return Refusal{"a local array is declared but not defined",
                   "define it, or take it as a kernel argument"};
  if (!Global.hasInitializer())
    return std::nullopt;
  return checkAddressOfFunction(J, Global.getInitializer());
}

} // namespace spirv_legalize
