#include "Target/Builtins.h"
#include "Target/MemoryModel.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace spirv_legalize {

StringRef baseName(const Function &F) {
  StringRef Name = F.getName();
  size_t Length = 0;
  if (Name.consume_front("_Z") && !Name.consumeInteger(10, Length))
    return Name.take_front(Length);
  return F.getName();
}

static bool startsWithAny(StringRef Name, ArrayRef<StringLiteral> Prefixes) {
  return any_of(Prefixes, [&](StringRef P) { return Name.starts_with(P); });
}

StringRef parametersOf(const Function &F) {
  return F.getName().substr(baseName(F).end() - F.getName().begin());
}

/// `max` of an odd width, or `dot` of a class, is some other module's function.
static bool hasBuiltinTypes(const Function &F) {
  static const Regex Listed("^(U[0-9]AS[0-9]+|U7_Atomic|Dv[0-9]+_|Dh|DF16_|S[0-"
                            "9]*_|[0-9]+(ocl|memory)_[a-z0-9_]+|[PVKa-z])*$");
  return Listed.match(parametersOf(F)) &&
         none_of(F.getFunctionType()->subtypes(), [](const Type *Ty) {
           unsigned Bits =
               Ty->isIntOrIntVectorTy() ? Ty->getScalarSizeInBits() : 8;
           return Ty->isAggregateType() || (Bits > 1 && Bits < 8) ||
                  Bits > 64 || !isPowerOf2_32(Bits);
         });
}

std::optional<BuiltinRule> ruleByName(const Function &F) {
  StringRef Name = baseName(F);
  if (Name == F.getName() && !Name.starts_with("__spirv_") && Name != "printf")
    return std::nullopt;
  // Group operations take any type, and the rest have OpenCL's own classes.
  if (!startsWithAny(Name, {"__spirv_", "convert_", "enqueue_", "intel_",
                            "ndrange_", "sub_group_", "work_group_"}) &&
      !hasBuiltinTypes(F))
    return std::nullopt;
  return findBuiltinRule(Name);
}

bool isBuiltin(const Function &F) { return F.isDeclaration() && ruleByName(F); }

/// clang's own names for pipes, blocks, samplers and address spaces.
bool isProvided(const Function &F) {
  StringRef Name = F.getName();
  return !F.isDeclaration() || F.isIntrinsic() || isBuiltin(F) ||
         (Name.consume_front("__") &&
          (Name.contains("pipe") || Name.starts_with("enqueue_kernel") ||
           Name.starts_with("get_kernel_") || Name.starts_with("to_") ||
           Name == "translate_sampler_initializer"));
}

NumberType firstParameterOf(const Function &F) {
  static const Regex First(
      "^(P|U[0-9]AS[0-9]+|U7_Atomic|[rVK])*(Dv([0-9]+)_)?(Dh|DF16_|.)");
  SmallVector<StringRef> Parts;
  First.match(parametersOf(F), &Parts);
  StringRef Code = Parts.empty() ? "i" : Parts[4];
  unsigned Lanes = 1;
  if (!Parts.empty())
    Parts[3].getAsInteger(10, Lanes);
  auto IsOneOf = [&](StringRef Codes) { return Codes.contains(Code.front()); };
  uint64_t Size = IsOneOf("ach")   ? 1
                  : IsOneOf("stD") ? 2
                  : IsOneOf("ijf") ? 4
                                   : 8;
  return {IsOneOf("acsilx"), Size * PowerOf2Ceil(Lanes)};
}

bool isSpecConstant(const Value &V) {
  const auto *I = dyn_cast<Instruction>(&V);
  return I && calledBuiltin(*I) == "__spirv_SpecConstant";
}

bool isInBuiltinVariable(const Value *Address) {
  const auto *Variable = dyn_cast<GlobalVariable>(getUnderlyingObject(Address));
  return Variable && Variable->getName().starts_with("__spirv_BuiltIn");
}

StringRef calledBuiltin(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && isBuiltin(*Callee) ? baseName(*Callee) : StringRef();
}

StringRef queriedVariable(const Instruction &I) {
  StringRef Name = isa<LoadInst>(I) && isa<GlobalVariable>(I.getOperand(0))
                       ? I.getOperand(0)->getName()
                       : calledBuiltin(I);
  if (Name.consume_front("__spirv_BuiltIn")) {
    Name.consume_back("KHR");
    return Name;
  }
  return StringSwitch<StringRef>(calledBuiltin(I))
      .Case("get_enqueued_num_sub_groups", "NumEnqueuedSubgroups")
      .Case("get_global_linear_id", "GlobalLinearId")
      .Case("get_local_linear_id", "LocalInvocationIndex")
      .Case("get_max_sub_group_size", "SubgroupMaxSize")
      .Case("get_num_sub_groups", "NumSubgroups")
      .Case("get_sub_group_eq_mask", "SubgroupEqMask")
      .Case("get_sub_group_ge_mask", "SubgroupGeMask")
      .Case("get_sub_group_gt_mask", "SubgroupGtMask")
      .Case("get_sub_group_id", "SubgroupId")
      .Case("get_sub_group_le_mask", "SubgroupLeMask")
      .Case("get_sub_group_local_id", "SubgroupLocalInvocationId")
      .Case("get_sub_group_lt_mask", "SubgroupLtMask")
      .Case("get_sub_group_size", "SubgroupSize")
      .Case("get_work_dim", "WorkDim")
      .Default({});
}

bool isPrintf(const Function &F) {
  return F.isDeclaration() &&
         is_contained<StringRef>({"printf", "__spirv_ocl_printf"}, baseName(F));
}

CallInst *asPrintfCall(Instruction &I) {
  auto *Call = dyn_cast<CallInst>(&I);
  auto *Callee = Call ? dyn_cast<Function>(Call->getCalledOperand()) : nullptr;
  return Callee && isPrintf(*Callee) && Call->arg_size() &&
                 Call->getArgOperand(0)->getType()->isPointerTy()
             ? Call
             : nullptr;
}

Function *declarePrintf(Module &M, Type *FormatTy) {
  auto *Ty =
      FunctionType::get(Type::getInt32Ty(M.getContext()), FormatTy, true);
  for (Function &F : M)
    if (isPrintf(F) && F.getFunctionType() == Ty)
      return &F;
  unsigned Space = FormatTy->getPointerAddressSpace();
  Function *F = Function::Create(
      Ty, Function::ExternalLinkage,
      "_Z18__spirv_ocl_printfP" + (Space ? "U3AS" + utostr(Space) : "") + "Kcz",
      M);
  F->setCallingConv(CallingConv::SPIR_FUNC);
  return F;
}

unsigned fenceFlagsOf(const CallInst &Call) {
  if (const auto *Flags = dyn_cast<ConstantInt>(Call.getArgOperand(0)))
    return Flags->getZExtValue();
  bool HasImages = any_of(*Call.getModule(), [](const Function &F) {
    return isBuiltin(F) && baseName(F).contains_insensitive("image");
  });
  return LocalFence | GlobalFence | (HasImages ? unsigned(ImageFence) : 0);
}

// `convergent` cannot tell: clang puts it on every function.
bool isCollective(const Instruction &I) {
  static constexpr StringLiteral Families[] = {"__spirv_ControlBarrier",
                                               "__spirv_Group",
                                               "__spirv_Subgroup",
                                               "async_work_group_",
                                               "barrier",
                                               "intel_sub_group_",
                                               "sub_group_",
                                               "wait_group_",
                                               "work_group_"};
  return startsWithAny(calledBuiltin(I), Families);
}

static StringRef mangleScalar(const Type *Ty, bool Signed) {
  if (Ty->isFloatingPointTy())
    return Ty->isHalfTy()     ? "Dh"
           : Ty->isFloatTy()  ? "f"
           : Ty->isDoubleTy() ? "d"
           : Ty->isFP128Ty()  ? "g"
                              : "e";
  switch (Ty->getIntegerBitWidth()) {
  case 1:
    return "b";
  case 8:
    return Signed ? "c" : "h";
  case 16:
    return Signed ? "s" : "t";
  case 32:
    return Signed ? "i" : "j";
  default:
    return Signed ? "l" : "m";
  }
}

std::string mangle(StringRef Name, ArrayRef<Type *> Params, StringRef Signs,
                   Type *Pointee) {
  std::string Mangled = ("_Z" + Twine(Name.size()) + Name).str();
  SmallVector<std::string> Vectors;
  for (auto [Index, Ty] : enumerate(Params)) {
    bool Signed = Signs[std::min(Index, Signs.size() - 1)] == 's';
    std::string Code =
        mangleScalar(Ty->isPointerTy() ? Pointee : Ty->getScalarType(), Signed)
            .str();
    if (Ty->isPointerTy())
      Code = (Ty->getPointerAddressSpace()
                  ? "PU3AS" + std::to_string(Ty->getPointerAddressSpace())
                  : "P") +
             Code;
    if (auto *Vector = dyn_cast<FixedVectorType>(Ty)) {
      Code = ("Dv" + Twine(Vector->getNumElements()) + "_" + Code).str();
      size_t Earlier = find(Vectors, Code) - Vectors.begin();
      if (Earlier == Vectors.size())
        Vectors.push_back(Code);
      else
        Code = Earlier ? ("S" + Twine(Earlier - 1) + "_").str() : "S_";
    }
    Mangled += Code;
  }
  return Params.empty() ? Mangled + "v" : Mangled;
}

CallInst *callBuiltin(IRBuilderBase &B, StringRef Name, Type *Result,
                      ArrayRef<Value *> Args, StringRef Signs, Effects Kind,
                      Type *Pointee) {
  Module &M = *B.GetInsertBlock()->getModule();
  SmallVector<Type *> Params(
      map_range(Args, [](Value *V) { return V->getType(); }));
  auto *Signature = FunctionType::get(Result, Params, false);
  if (!Pointee)
    Pointee = Result->isVoidTy() && !Params.empty() ? Params.back() : Result;
  std::string Mangled = mangle(Name, Params, Signs, Pointee);
  Function *Callee = M.getFunction(Mangled);
  if (!Callee) {
    Callee = Function::Create(Signature, Function::ExternalLinkage, Mangled, M);
    Callee->setCallingConv(CallingConv::SPIR_FUNC);
    Callee->setDoesNotThrow();
    if (Kind == Effects::Collective) {
      Callee->setConvergent();
    } else if (Kind == Effects::None) {
      Callee->setDoesNotAccessMemory();
      Callee->setWillReturn();
    }
  }
  CallInst *Call = B.CreateCall(Signature, Callee, Args);
  Call->setCallingConv(Callee->getCallingConv());
  // The module's own declaration may say less than we know.
  if (Kind == Effects::Collective) {
    Call->setConvergent();
  } else if (Kind == Effects::None &&
             (!Callee->doesNotAccessMemory() || !Callee->willReturn())) {
    Call->setDoesNotAccessMemory();
    Call->setDoesNotThrow();
    Call->addFnAttr(Attribute::WillReturn);
  }
  return Call;
}

} // namespace spirv_legalize
