#include "Target/Builtins.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"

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

bool isBuiltin(const Function &F) {
  if (!F.isDeclaration() || F.isIntrinsic())
    return false;
  StringRef Name = baseName(F);
  if (Name.starts_with("__spirv_") || Name == "printf")
    return true;
  if (Name == F.getName())
    return false;
  // The families and names that synchronize, or that take or give a long.
  static constexpr StringLiteral Families[] = {
      "async_work_group_", "atom_",       "atomic_",       "convert_",
      "get_enqueued_",     "get_global_", "get_group_",    "get_image_",
      "get_local_",        "get_num_",    "get_sub_group", "get_max_sub_group",
      "intel_sub_group_",  "sub_group_",  "vload",         "vstore",
      "work_group_"};
  static constexpr StringLiteral Names[] = {"abs",         "abs_diff",
                                            "add_sat",     "all",
                                            "any",         "barrier",
                                            "bit_reverse", "bitselect",
                                            "clamp",       "clz",
                                            "ctz",         "hadd",
                                            "isequal",     "isfinite",
                                            "isgreater",   "isgreaterequal",
                                            "isinf",       "isless",
                                            "islessequal", "islessgreater",
                                            "isnan",       "isnormal",
                                            "isnotequal",  "isordered",
                                            "isunordered", "mad_hi",
                                            "mad_sat",     "max",
                                            "min",         "mul_hi",
                                            "nan",         "popcount",
                                            "prefetch",    "rhadd",
                                            "rotate",      "select",
                                            "shuffle",     "shuffle2",
                                            "signbit",     "sub_sat",
                                            "upsample",    "wait_group_events"};
  // `max` of an odd width is some other module's function.
  auto IsOdd = [](const Type *Ty) {
    unsigned Bits = Ty->isIntOrIntVectorTy() ? Ty->getScalarSizeInBits() : 8;
    return Bits < 8 || Bits > 64 || !isPowerOf2_32(Bits);
  };
  return startsWithAny(Name, Families) ||
         (is_contained(Names, Name) &&
          none_of(F.getFunctionType()->subtypes(), IsOdd));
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
    return Ty->isHalfTy() ? "Dh" : Ty->isFloatTy() ? "f" : "d";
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

std::string mangle(StringRef Name, ArrayRef<Type *> Params, StringRef Signs) {
  std::string Mangled = ("_Z" + Twine(Name.size()) + Name).str();
  SmallVector<std::string> Vectors;
  for (auto [Index, Ty] : enumerate(Params)) {
    bool Signed = Signs[std::min(Index, Signs.size() - 1)] == 's';
    std::string Code = mangleScalar(Ty->getScalarType(), Signed).str();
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
                      ArrayRef<Value *> Args, StringRef Signs, Effects Kind) {
  Module &M = *B.GetInsertBlock()->getModule();
  SmallVector<Type *> Params(
      map_range(Args, [](Value *V) { return V->getType(); }));
  auto *Signature = FunctionType::get(Result, Params, false);
  std::string Mangled = mangle(Name, Params, Signs);
  Function *Callee = M.getFunction(Mangled);
  // A module may define mul_hi itself, by a wide multiply that would call it.
  if (Callee && !Callee->isDeclaration() && Name == "mul_hi")
    return callBuiltin(
        B, Signs == "s" ? "__spirv_ocl_s_mul_hi" : "__spirv_ocl_u_mul_hi",
        Result, Args, Signs);
  if (!Callee) {
    Callee = Function::Create(Signature, Function::ExternalLinkage, Mangled, M);
    Callee->setCallingConv(CallingConv::SPIR_FUNC);
    Callee->setDoesNotThrow();
    if (Kind == Effects::Collective) {
      Callee->setConvergent();
    } else {
      Callee->setDoesNotAccessMemory();
      Callee->setWillReturn();
    }
  }
  CallInst *Call = B.CreateCall(Signature, Callee, Args);
  Call->setCallingConv(Callee->getCallingConv());
  // The module's own declaration may say less than we know.
  if (Kind == Effects::Collective) {
    Call->setConvergent();
  } else if (!Callee->doesNotAccessMemory() || !Callee->willReturn()) {
    Call->setDoesNotAccessMemory();
    Call->setDoesNotThrow();
    Call->addFnAttr(Attribute::WillReturn);
  }
  return Call;
}

} // namespace spirv_legalize
