#include "Kernel/Builtins.h"
#include "Kernel/BuiltinTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

/// A parameter, or what it points to, as far as only the mangling tells it.
struct MangledType {
  bool IsSigned = false;
  uint64_t Bytes = 0;
};

} // namespace

/// Reads one parameter off the front. It fails on a reference or a class,
/// unless that is one of OpenCL's own.
static std::optional<MangledType> readParameter(StringRef &Text,
                                                MangledType Previous) {
  size_t Length = 0, Lanes = 1;
  for (;;) {
    Text = Text.ltrim("PVKr");
    if (Text.consume_front("U") && !Text.consumeInteger(10, Length))
      Text = Text.substr(Length);
    else if (Text.consume_front("Dv") && !Text.consumeInteger(10, Lanes))
      Text = Text.substr(1);
    else
      break;
  }
  if (Text.consume_front("Dh") || Text.consume_front("DF16_") ||
      Text.consume_front("DF16b") || Text.consume_front("u6__bf16"))
    return MangledType{false, 2 * PowerOf2Ceil(Lanes)};
  // A substitution repeats an earlier type, and the other two are `_BitInt`.
  if (Text.starts_with("S") || Text.starts_with("DB") ||
      Text.starts_with("DU")) {
    MangledType Found = Text[0] == 'S' ? Previous : MangledType{Text[1] == 'B'};
    Text = Text.ltrim("SDBU").drop_while(isDigit);
    return Text.consume_front("_") ? std::optional(Found) : std::nullopt;
  }
  if (!Text.consumeInteger(10, Length)) {
    StringRef Class = std::exchange(Text, Text.substr(Length));
    if (Class.starts_with("ocl_") || Class.starts_with("memory_"))
      return MangledType();
    return std::nullopt;
  }
  if (Text.empty() || !isLower(Text[0]))
    return std::nullopt;
  char Code = std::exchange(Text, Text.drop_front())[0];
  auto IsOneOf = [&](StringRef Codes) { return Codes.contains(Code); };
  uint64_t Bytes = IsOneOf("ach")   ? 1
                   : IsOneOf("st")  ? 2
                   : IsOneOf("ijf") ? 4
                                    : 8;
  return MangledType{IsOneOf("acsilxn"), Bytes * PowerOf2Ceil(Lanes)};
}

/// Returns whether all parameters have types of OpenCL C.
static bool readParameters(StringRef Text, BuiltinInfo &Info) {
  MangledType Last;
  for (unsigned At = 0; !Text.empty(); ++At) {
    std::optional<MangledType> Next = readParameter(Text, Last);
    if (!Next)
      return false;
    Last = *Next;
    if (At == 0)
      std::tie(Info.IsSigned, Info.PointeeBytes) = {Last.IsSigned, Last.Bytes};
    if (At <= 1)
      Info.IsOtherSigned = Last.IsSigned;
  }
  return true;
}

/// `Shared` is the type that the signature calls T, once a letter has bound it.
static bool matchesLetter(char Letter, Type *Ty, Type *&Shared) {
  bool IsFloat = Ty->isFPOrFPVectorTy(),
       IsInteger =
           Ty->isIntOrIntVectorTy() &&
           is_contained({1U, 8U, 16U, 32U, 64U}, Ty->getScalarSizeInBits());
  auto Binds = [&] { return Ty == (Shared = Shared ? Shared : Ty); };
  switch (Letter) {
  case 'f':
    return IsFloat && Binds();
  case 'i':
    return IsInteger && Binds();
  case 'n':
    return (IsFloat || IsInteger) && Binds();
  case 's':
    return Ty == Shared || Ty == Shared->getScalarType();
  case 'F':
    return IsFloat;
  case 'I':
    return IsInteger;
  case 'N':
    return IsFloat || Ty->isIntOrIntVectorTy();
  case 'z':
    return IsInteger && !Ty->isVectorTy();
  case 'p':
    return Ty->isPointerTy();
  case 'v':
    return Ty->isVoidTy();
  default:
    assert(Letter == '?' && "Builtins.def has an unknown letter");
    return true;
  }
}

static bool matchesSignature(StringRef Signature, FunctionType *Ty) {
  bool TakesMore = Signature.consume_back("*");
  StringRef Letters = Signature.drop_front(2);
  Type *Shared = nullptr;
  return (TakesMore
              ? Ty->getNumParams() >= Letters.size()
              : Ty->getNumParams() == Letters.size() && !Ty->isVarArg()) &&
         matchesLetter(Signature[0], Ty->getReturnType(), Shared) &&
         all_of(zip(Letters, Ty->params()), [&](auto Pair) {
           return matchesLetter(std::get<0>(Pair), std::get<1>(Pair), Shared);
         });
}

/// `Name` is what follows `__spirv_`. It may end in the type of the result.
static const BuiltinSpelling *findInstruction(StringRef Name, char &Sign) {
  bool IsExtended = Name.starts_with("ocl_");
  Name = Name.split(IsExtended ? "_R" : "_").first;
  SmallString<48> Key({"$", Name});
  const BuiltinSpelling *Found = findSpelling(Key);
  if (Found || !Name.consume_front("ocl_"))
    return Found;
  Sign = Name.consume_front("s_") ? 's' : Name.consume_front("u_") ? 'u' : Sign;
  return findSpelling(Name);
}

BuiltinInfo matchBuiltin(const Function &F) {
  auto [Name, Parameters] = splitMangling(F.getName());
  bool IsSpirv = Name.consume_front(SpirvPrefix);
  // Only `printf` and clang's own helpers go without a mangling in OpenCL C.
  if (!IsSpirv && Parameters.empty() && Name != "printf" &&
      !Name.starts_with("__"))
    return {};
  char Sign = '.';
  const BuiltinSpelling *Found =
      IsSpirv ? findInstruction(Name, Sign) : findSpelling(Name);
  if (Found) {
    BuiltinInfo Info = Found->Info;
    bool HasOwnTypes = readParameters(Parameters, Info) || IsSpirv ||
                       Found->Signatures.contains('?');
    Sign = Found->Signs.empty() ? Sign : Found->Signs[0];
    if (Sign != '.')
      Info.IsSigned = Sign == 's';
    if (Found->Signs.size() > 1)
      Info.IsOtherSigned = Found->Signs[1] == 's';
    if ((Info.IsSpirv = IsSpirv))
      readSuffixes(Name, Info);
    if (HasOwnTypes &&
        any_of(split(Found->Signatures, ' '), [&](StringRef Signature) {
          return matchesSignature(Signature, F.getFunctionType());
        }))
      return Info;
  }
  if (!IsSpirv && !Name.starts_with("intel_sub_group_avc_"))
    return {};
  bool MayWait = (F.isConvergent() && !Name.starts_with("ocl_") &&
                  !Name.starts_with("BuiltIn")) ||
                 Name.starts_with("Group") || Name.starts_with("Subgroup");
  return {Builtin::Unknown,
          MayWait ? BuiltinKind::Collective : BuiltinKind::Memory, IsSpirv,
          !IsSpirv || Name.starts_with("Subgroup")};
}

Builtin builtinNamed(StringRef Name) {
  const BuiltinSpelling *Found = findSpelling(Name);
  return Found ? Found->Info.Id : Builtin::None;
}

bool resemblesBuiltin(const Function &F) {
  auto [Name, Parameters] = splitMangling(F.getName());
  static constexpr StringLiteral Families[] = {
      "amd_",      "arm_",        "async_work_group", "atom",
      "bitfield_", "clock_read_", "convert_",         "dot_",
      "get_",      "half_",       "intel_",           "native_",
      "ndrange_",  "read_image",  "sub_group_",       "vload",
      "vstore",    "work_group_", "write_image"};
  return !Parameters.empty() &&
         (findSpelling(Name) ||
          any_of(Families, [Name = Name](StringRef Family) {
            return Name.starts_with(Family);
          }));
}

BuiltinInfo describeCall(const Value &V) {
  const auto *Call = dyn_cast<CallInst>(&V);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && Callee->isDeclaration() && !Callee->isIntrinsic()
             ? matchBuiltin(*Callee)
             : BuiltinInfo();
}

BuiltinInfo describeQuery(const Value &V) {
  BuiltinInfo Info = describeCall(V);
  const Value *Variable =
      isa<LoadInst>(V) ? cast<LoadInst>(V).getOperand(0) : &V;
  if (isa<GlobalVariable>(Variable) && isInBuiltinVariable(Variable)) {
    char Sign = '.';
    if (const BuiltinSpelling *Found = findInstruction(
            Variable->getName().drop_front(SpirvPrefix.size()), Sign))
      Info = Found->Info;
  }
  return Info.Kind == BuiltinKind::Query || Info.Kind == BuiltinKind::AxisQuery
             ? Info
             : BuiltinInfo();
}

std::optional<MemoryScope> scopeOfCollective(const Instruction &I) {
  BuiltinInfo Info = describeCall(I);
  assert(Info.Kind == BuiltinKind::Collective && "no other call has a scope");
  if (!Info.takesScope())
    return Info.IsSubGroup ? Subgroup : Workgroup;
  const auto *Scope = dyn_cast<ConstantInt>(I.getOperand(0));
  if (!Scope || Scope->getValue().ugt(Invocation))
    return std::nullopt;
  return MemoryScope(Scope->getZExtValue());
}

std::optional<GroupForm> formOf(const Instruction &I) {
  BuiltinInfo Info = describeCall(I);
  if (!Info.IsSpirv || !calls<Builtin::GroupAdd, Builtin::GroupMin,
                              Builtin::GroupMax, Builtin::BallotCount>(I))
    return Info.Form;
  const auto *Form = dyn_cast<ConstantInt>(I.getOperand(1));
  if (!Form || Form->getValue().ugt(uint64_t(GroupForm::ExclusiveScan)))
    return std::nullopt;
  return GroupForm(Form->getZExtValue());
}

/// clang gives these functions a reserved name, by which the emitters know
/// them.
bool isEnqueuedBlock(const Function &F) {
  return F.getName().starts_with("__") &&
         F.getName().contains("_block_invoke") &&
         any_of(*F.getParent(), [](const Function &Other) {
           return matchBuiltin(Other).Id == Builtin::EnqueueBlock;
         });
}

bool isInBuiltinVariable(const Value *Address) {
  const auto *Variable = dyn_cast<GlobalVariable>(getUnderlyingObject(Address));
  return Variable && Variable->getName().starts_with("__spirv_BuiltIn");
}

CallInst *asPrintfCall(Instruction &I) {
  auto *Call = dyn_cast<CallInst>(&I);
  auto *Callee = Call ? dyn_cast<Function>(Call->getCalledOperand()) : nullptr;
  return Callee && Callee->isDeclaration() &&
                 matchBuiltin(*Callee).Id == Builtin::Printf &&
                 Call->arg_size() &&
                 Call->getArgOperand(0)->getType()->isPointerTy()
             ? Call
             : nullptr;
}

unsigned fenceFlagsOf(const CallInst &Call) {
  if (const auto *Flags = dyn_cast<ConstantInt>(Call.getArgOperand(0)))
    return Flags->getZExtValue();
  bool WritesImages = any_of(*Call.getModule(), [](const Function &F) {
    return is_contained({Builtin::WriteImage, Builtin::OpImageWrite},
                        matchBuiltin(F).Id);
  });
  return LocalFence | GlobalFence | (WritesImages ? unsigned(ImageFence) : 0);
}

StringRef displayName(const Function &F) {
  StringRef Name = splitMangling(F.getName()).first;
  Name.consume_front("__spirv_ocl_");
  return Name;
}

} // namespace spirv_legalize
