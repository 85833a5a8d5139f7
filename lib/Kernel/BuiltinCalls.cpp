#include "Kernel/BuiltinCalls.h"
#include "Kernel/BuiltinTable.h"
#include "Kernel/Device.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace spirv_legalize {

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

static std::string mangle(StringRef Name, ArrayRef<Type *> Params,
                          StringRef Signs, Type *Pointee) {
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

static const BuiltinSpelling &
spellingOf(Builtin Id, function_ref<bool(const BuiltinSpelling &)> IsWanted) {
  ArrayRef<BuiltinSpelling> All = builtinSpellings();
  const auto *First = partition_point(
      All, [&](const BuiltinSpelling &Next) { return Next.Info.Id < Id; });
  const auto *Found = std::find_if(First, All.end(), IsWanted);
  assert(Found != All.end() && Found->Info.Id == Id && "no such spelling");
  return *Found;
}

static std::string symbolOf(const BuiltinSpelling &Spelling) {
  StringRef Name = Spelling.Name;
  return Name.consume_front("$") ? (SpirvPrefix + Name).str() : Name.str();
}

static bool accessesHalves(Builtin Id) {
  return is_contained({Builtin::VLoadHalf, Builtin::VLoadAlignedHalf,
                       Builtin::VStoreHalf, Builtin::VStoreAlignedHalf},
                      Id);
}

static CallInst *callSymbol(IRBuilderBase &B, StringRef Symbol,
                            BuiltinKind Kind, Type *Result,
                            ArrayRef<Value *> Args) {
  Module &M = *B.GetInsertBlock()->getModule();
  auto *Signature = FunctionType::get(
      Result, to_vector(map_range(Args, std::mem_fn(&Value::getType))), false);
  bool Waits = Kind == BuiltinKind::Collective,
       IsPure = Kind <= BuiltinKind::AxisQuery;
  Function *Callee = M.getFunction(Symbol);
  if (!Callee) {
    Callee = Function::Create(Signature, Function::ExternalLinkage, Symbol, M);
    Callee->setCallingConv(CallingConv::SPIR_FUNC);
    Callee->setDoesNotThrow();
    if (Waits) {
      Callee->setConvergent();
    } else if (IsPure) {
      Callee->setDoesNotAccessMemory();
      Callee->setWillReturn();
    }
  }
  CallInst *Call = B.CreateCall(Signature, Callee, Args);
  Call->setCallingConv(Callee->getCallingConv());
  // The module's own declaration may say less than we know.
  if (Waits) {
    Call->setConvergent();
  } else if (IsPure &&
             (!Callee->doesNotAccessMemory() || !Callee->willReturn())) {
    Call->setDoesNotAccessMemory();
    Call->setDoesNotThrow();
    Call->addFnAttr(Attribute::WillReturn);
  }
  return Call;
}

static CallInst *callName(IRBuilderBase &B, StringRef Name,
                          const BuiltinInfo &Info, Type *Result,
                          ArrayRef<Value *> Args, StringRef Signs) {
  SmallVector<Type *> Params(map_range(Args, std::mem_fn(&Value::getType)));
  Type *Pointee = accessesHalves(Info.Id)               ? B.getHalfTy()
                  : Info.Id == Builtin::SpaceQuery      ? B.getInt8Ty()
                  : Result->isVoidTy() && !Args.empty() ? Params.back()
                                                        : Result;
  return callSymbol(B, mangle(Name, Params, Signs, Pointee), Info.Kind, Result,
                    Args);
}

CallInst *callBuiltin(IRBuilderBase &B, const BuiltinInfo &Wanted, Type *Result,
                      ArrayRef<Value *> Args, StringRef Signs) {
  auto *Halves = accessesHalves(Wanted.Id)
                     ? dyn_cast<FixedVectorType>(
                           Result->isVoidTy() ? Args[0]->getType() : Result)
                     : nullptr;
  StringRef Space;
  if (Wanted.Id == Builtin::SpaceQuery)
    Space = Result->getPointerAddressSpace() == GlobalSpace  ? "Global"
            : Result->getPointerAddressSpace() == LocalSpace ? "Local"
                                                             : "Private";
  const BuiltinSpelling &Found =
      spellingOf(Wanted.Id, [&](const BuiltinSpelling &Next) {
        return Next.Info.Form == Wanted.Form &&
               Next.Info.Rounding == Wanted.Rounding &&
               Next.Lanes == (Halves ? Halves->getNumElements() : 1) &&
               StringRef(Next.Name).ends_with(Space);
      });
  return callName(B, symbolOf(Found), Found.Info, Result, Args, Signs);
}

static std::pair<StringRef, StringRef> splitCallee(const Instruction &Call) {
  return splitMangling(cast<CallInst>(Call).getCalledFunction()->getName());
}

CallInst *callOnWorkGroup(IRBuilderBase &B, Builtin Id, Value *Own) {
  const BuiltinSpelling &Found = spellingOf(
      Id, [](const BuiltinSpelling &Next) { return !Next.Info.IsSubGroup; });
  return callName(B, symbolOf(Found), Found.Info, Own->getType(), Own, "u");
}

CallInst *callOverload(IRBuilderBase &B, const Instruction &Old, Type *Result,
                       ArrayRef<Value *> Args, StringRef Signs) {
  return callName(B, splitCallee(Old).first, describeCall(Old), Result, Args,
                  Signs);
}

/// The emitters read only the name, so the old parameters serve to keep the
/// overloads apart.
CallInst *callOnSameImage(IRBuilderBase &B, const Instruction &Old, Builtin Id,
                          Type *Result, ArrayRef<Value *> Args) {
  std::string Name = symbolOf(spellingOf(Id, [](auto &) { return true; }));
  if (Id == Builtin::OpImageSample)
    Name += Result->getScalarType()->isHalfTy()    ? "_Rhalf4"
            : Result->getScalarType()->isFloatTy() ? "_Rfloat4"
            : describeCall(Old).IsOtherSigned      ? "_Rint4"
                                                   : "_Ruint4";
  return callSymbol(
      B, ("_Z" + Twine(Name.size()) + Name + splitCallee(Old).second).str(),
      BuiltinKind::Memory, Result, Args);
}

bool takesAnySpace(const CallInst &Call) {
  BuiltinInfo Info = describeCall(Call);
  return (is_contained({Builtin::Fract, Builtin::Modf, Builtin::SinCos,
                        Builtin::OtherMathWithPointer},
                       Info.Id) ||
          accessesHalves(Info.Id) ||
          (Info.Kind == BuiltinKind::Atomic && Info.IsSpirv)) &&
         splitCallee(Call).second.count("PU3AS") == 1;
}

void redeclareForPointer(CallInst &Call) {
  Function &Old = *Call.getCalledFunction();
  SmallVector<Type *> Params(
      map_range(Call.args(), [](Value *Arg) { return Arg->getType(); }));
  unsigned Space = (*find_if(Params, std::mem_fn(&Type::isPointerTy)))
                       ->getPointerAddressSpace();
  auto [Head, Tail] = Old.getName().split("PU3AS");
  FunctionCallee New = Old.getParent()->getOrInsertFunction(
      (Head + "P" + (Space ? "U3AS" + utostr(Space) : "") + Tail.drop_front())
          .str(),
      FunctionType::get(Call.getType(), Params, false), Old.getAttributes());
  cast<Function>(New.getCallee())->setCallingConv(Old.getCallingConv());
  Call.setCalledFunction(New);
}

Function *declarePrintf(Module &M, Type *FormatTy) {
  auto *Ty =
      FunctionType::get(Type::getInt32Ty(M.getContext()), FormatTy, true);
  for (Function &F : M)
    if (F.getFunctionType() == Ty && F.isDeclaration() &&
        matchBuiltin(F).Id == Builtin::Printf)
      return &F;
  unsigned Space = FormatTy->getPointerAddressSpace();
  Function *F = Function::Create(
      Ty, Function::ExternalLinkage,
      "_Z18__spirv_ocl_printfP" + (Space ? "U3AS" + utostr(Space) : "") + "Kcz",
      M);
  F->setCallingConv(CallingConv::SPIR_FUNC);
  return F;
}

std::string variableNameOf(Builtin Query) {
  return symbolOf(spellingOf(
      Query, [](const BuiltinSpelling &Next) { return Next.Name[0] == '$'; }));
}

std::string mangledNameOf(const Function &F) {
  return mangle(F.getName(), F.getFunctionType()->params(),
                F.getName().starts_with("__spirv_ocl_u_") ? "u" : "s", nullptr);
}

Value *createOpaqueZero(IRBuilderBase &B, Type *Ty) {
  // There are at most three dimensions.
  return B.CreateZExt(B.CreateLShr(callQuery(B, Builtin::WorkDim), 2), Ty);
}

} // namespace spirv_legalize
