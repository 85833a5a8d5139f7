#include "Emit/EmitterLimits.h"
#include "Kernel/Builtins.h"
#include "Kernel/Constants.h"
#include "Kernel/Device.h"
#include "Kernel/Intrinsics.h"
#include "Kernel/Profile.h"
#include "Kernel/Replace.h"
#include "Support/Diagnostics.h"
#include "Support/Functions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

static Problem limitAt(Module &M, const Value &At, const Twine &Message,
                       const Twine &Hint) {
  Problem Limit = problemAt(M, &At);
  Limit.Message = Message.str();
  Limit.Hint = Hint.str();
  return Limit;
}

static bool takesImage(Builtin Id) {
  return Id >= Builtin::ReadImage && Id <= Builtin::OpImageWrite;
}

static bool holdsFunction(const Value *V) {
  return isa<Constant>(V) &&
         containsConstant(cast<Constant>(V), [](const Constant *Part) {
           return isa<Function>(Part);
         });
}

static bool usesPointerToFunction(Instruction &I) {
  auto *Call = dyn_cast<CallInst>(&I);
  return (Call && Call->isIndirectCall()) ||
         any_of(Call ? Call->args() : I.operands(), holdsFunction);
}

/// The name of a type of I's that only an extension has.
static StringRef extensionTypeOf(Instruction &I) {
  SmallVector<Type *> Types(
      map_range(I.operand_values(), std::mem_fn(&Value::getType)));
  Types.push_back(isa<AllocaInst>(I) ? cast<AllocaInst>(I).getAllocatedType()
                                     : I.getType());
  for (Type *Ty : Types)
    if (Ty->isTargetExtTy() &&
        !is_contained({"spirv.DeviceEvent", "spirv.Event", "spirv.Image",
                       "spirv.Pipe", "spirv.Queue", "spirv.ReserveId",
                       "spirv.SampledImage", "spirv.Sampler",
                       "spirv.SignedImage"},
                      Ty->getTargetExtName()))
      return Ty->getTargetExtName();
  return "";
}

std::optional<Problem> findLimitOfBackend(Module &M, const Options &Opts) {
  auto Limit = [&](const Value &At, const Twine &What) {
    return limitAt(M, At, "the back end cannot express this form of " + What,
                   "the translator can: install llvm-spirv-" +
                       utostr(LLVM_VERSION_MAJOR) +
                       ", and pass --emitter=translator");
  };
  bool KeepsPointers = Profile(Opts).supports(Feature::FunctionPointers);
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      Builtin Id = builtinOf(I);
      if (Id == Builtin::EnqueueBlock)
        return Limit(I, "the enqueuing of a block");
      if (takesImage(Id) && I.getOperand(0)->getType()->isPointerTy())
        return Limit(I, "an image that is a plain pointer");
      if (KeepsPointers && usesPointerToFunction(I))
        return Limit(I, "a pointer to a function");
      if (StringRef Name = extensionTypeOf(I); Name.ends_with("INTEL"))
        return Limit(I, "the type " + Name);
    }
  return std::nullopt;
}

std::optional<Problem> findLimitOfTranslator(Module &M) {
  for (Function &F : M)
    if (F.getName().starts_with("llvm.spv.") && !F.use_empty())
      return limitAt(M, *F.user_back(),
                     "the translator does not know the intrinsic '" +
                         F.getName() + "'",
                     "it belongs to LLVM's back end: pass --emitter=backend");
  return std::nullopt;
}

/// Before LLVM 17, an image was a pointer, and a sampler a pointer or a number.
static bool takesPlainHandle(CallInst &Call) {
  return any_of(Call.args(),
                [](Value *V) { return V->getType()->isPointerTy(); }) ||
         (calleeOf(Call)->getName().contains("ocl_sampler") &&
          !Call.getArgOperand(1)->getType()->isTargetExtTy());
}

static std::string describeIfUnchecked(Instruction &I) {
  Builtin Id = builtinOf(I);
  if (is_contained({Builtin::Unknown, Builtin::OtherCollective,
                    Builtin::OtherInstruction, Builtin::OtherFunction},
                   Id) ||
      intrinsicNameOf(I).starts_with("spv."))
    return ("the builtin '" + displayName(*calleeOf(I)) + "'").str();
  if (StringRef Name = extensionTypeOf(I); !Name.empty())
    return ("the type " + Name).str();
  if (I.getMetadata("spirv.Decorations") ||
      is_contained({Intrinsic::ptr_annotation, Intrinsic::var_annotation},
                   intrinsicOf(I)))
    return "a decoration";
  if (takesImage(Id) && takesPlainHandle(cast<CallInst>(I)))
    return "an image or a sampler of a plain type";
  if (usesPointerToFunction(I))
    return "a pointer to a function";
  if (isa<CallInst>(I) && cast<CallInst>(I).isInlineAsm())
    return "inline assembly";
  for (Value *Operand : I.operands())
    if (Operand->getType()->isPointerTy() && !hasRegion(Operand) &&
        !isInBuiltinVariable(Operand) && !isa<Function>(Operand))
      return "address space " +
             utostr(Operand->getType()->getPointerAddressSpace());
  return "";
}

std::optional<Problem> findUncheckedConstruct(Module &M) {
  auto Limit = [&](const Value &At, const Twine &What) {
    return limitAt(
        M, At,
        "the emitter makes no valid module of this input, which hands it " +
            What + " unchecked",
        "check that construct and --spirv-ext, or try the other --emitter; "
        "--no-validate is for an extension that is newer than the validator");
  };
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (std::string What = describeIfUnchecked(I); !What.empty())
        return Limit(I, What);
  for (GlobalObject &Global : M.global_objects()) {
    if (Global.getMetadata("spirv.Decorations") ||
        Global.getMetadata("spirv.ParameterDecorations"))
      return Limit(Global, "a decoration");
    if (isa<GlobalVariable>(Global) &&
        any_of(Global.operand_values(), holdsFunction))
      return Limit(Global, "a pointer to a function");
  }
  if (M.getNamedMetadata("spirv.ExecutionMode"))
    for (Function &Kernel : make_filter_range(M, isKernel))
      return Limit(Kernel, "an execution mode");
  for (Function &F : M)
    if (F.isDeclaration() && F.getName().contains("__builtin_spirv_") &&
        !F.use_empty())
      return Limit(*F.user_back(), "the builtin '" + displayName(F) + "'");
  return std::nullopt;
}

} // namespace spirv_legalize
