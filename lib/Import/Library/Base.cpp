// Links the base of the C library: the functions of <string.h> and <math.h>,
// and those that allocate. They are written in C, in lib/Runtime/Base.
//
// Their bitcode is made for x86-64, which has every float type. A module may
// declare the same function with other widths or address spaces, so each call
// gets the casts that lead from the one signature to the other.

#include "Import/Library/Bitcode.h"
#include "Import/Library/Errno.h"
#include "Import/RuntimeNames.h"
#include "Import/SourceABI.h"
#include "Import/Steps.h"
#include "Kernel/BuiltinCalls.h"
#include "Kernel/FailureSite.h"
#include "Kernel/GroupShare.h"
#include "Support/Functions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace spirv_legalize {

/// Keeps the library's functions apart from the module's own.
constexpr StringLiteral LibraryPrefix = "legalize.c.";

static bool fitsAfterCasts(FunctionType *Declared, FunctionType *Defined) {
  return !Declared->isVarArg() &&
         std::equal(Declared->subtype_begin(), Declared->subtype_end(),
                    Defined->subtype_begin(), Defined->subtype_end(),
                    [](Type *A, Type *B) {
                      return A == B || (A->getTypeID() == B->getTypeID() &&
                                        A->isIntOrPtrTy());
                    });
}

/// On other targets than x86, `long double` is `fp128` or `double`. HIP's
/// `delete` takes a generic pointer, and rustc mangles the names of its
/// allocator.
static Function *findInLibrary(Module &Library, Function &F) {
  StringRef Stem = F.getName(), End = Stem.consume_back("_r") ? "_r" : "";
  SmallVector<std::string, 3> Names{F.getName().str()};
  if (std::string Path = demangle(Names[0]);
      StringRef(Path).starts_with("__rustc::"))
    Names = {StringRef(Path).split("::").second.str()};
  else if (Stem.starts_with("_ZdlPU3AS4v") || Stem.starts_with("_ZdaPU3AS4v"))
    Names = {(Stem.take_front(5) + Stem.substr(10)).str()};
  else if (Stem.consume_back("l"))
    Names.append({(Stem + "f128" + End).str(), (Stem + End).str()});
  for (const std::string &Name : Names)
    if (Function *Found = Library.getFunction(LibraryPrefix.str() + Name);
        Found && fitsAfterCasts(F.getFunctionType(), Found->getFunctionType()))
      return Found;
  return nullptr;
}

/// A narrower integer is a `long` or a `size_t`. To extend the sign of the
/// latter only changes a limit that no object reaches.
static Value *castTo(IRBuilderBase &B, Value *V, Type *Ty) {
  return Ty->isIntegerTy()   ? B.CreateSExtOrTrunc(V, Ty)
         : Ty->isPointerTy() ? B.CreateAddrSpaceCast(V, Ty)
                             : V;
}

static void inlineCallsOf(Job &J, Function &F) {
  for (CallInst *Call : callsTo(F)) {
    J.markChanged(*Call->getFunction());
    InlineFunctionInfo Info;
    if (Call->getCalledFunction())
      InlineFunction(*Call, Info, false, nullptr, false);
  }
}

/// Gives F the body that `Compute` writes. Calls get a copy of that, so that
/// messages name the user's line.
static void define(Job &J, Function &F,
                   function_ref<Value *(IRBuilderBase &)> Compute) {
  IRBuilder<> B(BasicBlock::Create(J.M.getContext(), "", &F));
  Value *Result = Compute(B);
  Type *Ty = F.getReturnType();
  B.CreateRet(Ty->isVoidTy() ? nullptr : castTo(B, Result, Ty));
  J.markRewritten("library function", Ty);
  F.setName("legalize." + F.getName());
  F.setLinkage(Function::InternalLinkage);
  F.setSubprogram(nullptr);
  F.setAttributes(F.getAttributes().removeFnAttributes(F.getContext()));
  inlineCallsOf(J, F);
}

/// C can declare OpenCL's work-item functions only under their plain names.
static void defineWorkItemFunction(Job &J, Function &F) {
  Builtin Id = builtinNamed(F.getName());
  Type *Ty = F.getReturnType();
  bool TakesNumber = F.arg_size() == 1 && F.getArg(0)->getType()->isIntegerTy();
  if (Id == Builtin::WorkDim && Ty->isIntegerTy() && F.arg_empty())
    define(J, F, [&](IRBuilderBase &B) { return callQuery(B, Id); });
  else if (F.getName() == "barrier" && Ty->isVoidTy() && TakesNumber)
    define(J, F, [](IRBuilderBase &B) {
      return createBarrier(B, /*WithGlobal=*/true);
    });
  else if (Id >= Builtin::GlobalId && Id <= Builtin::NumGroups &&
           Ty->isIntegerTy() && TakesNumber)
    define(J, F, [&](IRBuilderBase &B) {
      return callBuiltin(B, Id, J.Types.indexType(),
                         castTo(B, F.getArg(0), B.getInt32Ty()));
    });
}

/// Only dynamic_cast and a catch read the tables of C++'s type information.
static void defineTypeTables(Job &J) {
  for (GlobalVariable &Table : J.M.globals())
    if (Table.isDeclaration() &&
        Table.getName().starts_with("_ZTVN10__cxxabiv1")) {
      J.markRewritten("type information", Table.getValueType());
      Table.setInitializer(Constant::getNullValue(Table.getValueType()));
      Table.setLinkage(GlobalValue::InternalLinkage);
      Table.setConstant(true);
    }
}

constexpr StringLiteral FailName = "legalizeFail";

/// A function that may fail is inlined, so that the report names the user's
/// line.
static bool isWorthInlining(Function &F) {
  return F.size() == 1 || F.hasFnAttribute(Attribute::AlwaysInline) ||
         any_of(instructions(F), [](Instruction &I) {
           return calleeOf(I) && calleeOf(I)->getName() == FailName;
         });
}

static void linkBase(Job &J, ArrayRef<Function *> Missing) {
  std::unique_ptr<Module> Library = readLibrary(LibraryPart::Base, J.M);
  for (Function &F : *Library)
    if (!F.isDeclaration())
      F.setName(LibraryPrefix + F.getName());
  SmallVector<std::pair<Function *, Function *>> Offers;
  for (Function *F : Missing)
    if (Function *Found = findInLibrary(*Library, *F))
      Offers.push_back({F, Found});
  if (Offers.empty())
    return;
  auto Declare = [&](Function &Found) {
    return J.M.getOrInsertFunction(Found.getName(), Found.getFunctionType());
  };
  const Function *AsksForIlogb = Offers[0].first;
  for (Function *F : make_first_range(Offers))
    if (F->getName().starts_with("ilogb"))
      for (CallInst *Call : callsTo(*F))
        AsksForIlogb = Call->getFunction();
  const SourceABI Source(*AsksForIlogb);
  for (auto [Errno, Location] : Offers)
    if (Errno->getName() == "__errno_location")
      for (Function *F : make_first_range(Offers))
        setErrnoAfterCalls(*F, Declare(*Location));
  for (auto &Offer : Offers)
    define(J, *Offer.first, [&](IRBuilderBase &B) {
      SmallVector<Value *> Args;
      for (auto [Given, Wanted] :
           zip(Offer.first->args(), Offer.second->args()))
        Args.push_back(castTo(B, &Given, Wanted.getType()));
      return B.CreateCall(Declare(*Offer.second), Args);
    });
  SmallVector<Function *> Linked = linkNeeded(J, std::move(Library));
  answerLibrary(J.M, "legalizeIlogbOfZero", Source.ilogbOfZero());
  answerLibrary(J.M, "legalizeIlogbOfNaN", Source.ilogbOfNaN());
  for (Function *F : Linked)
    if (isWorthInlining(*F))
      inlineCallsOf(J, *F);
}

void linkRuntime(Job &J) {
  defineTypeTables(J);
  auto IsMissing = [](Function &F) { return !F.use_empty() && !isProvided(F); };
  for (Function &F : make_filter_range(J.M, IsMissing))
    defineWorkItemFunction(J, F);
  // A library leaves these to the module of the kernel.
  bool Allocates = any_of(
           J.M, [&](Function &F) { return IsMissing(F) && isAllocation(F); }),
       HasKernel = willHaveKernel(J);
  SmallVector<Function *> Missing;
  for (Function &F : make_filter_range(J.M, IsMissing))
    if (HasKernel || !(isAllocation(F) || (Allocates && isDeallocation(F)) ||
                       F.getName() == "__errno_location"))
      Missing.push_back(&F);
  if (!Missing.empty())
    linkBase(J, Missing);
  for (CallInst *Call : callsTo(J.M, FailName)) {
    StringRef Cause = "failure in the C library";
    getConstantStringInfo(Call->getArgOperand(0), Cause);
    IRBuilder<> B(Call);
    FailureSite::at(*Call, Cause).createTrap(B);
    Call->eraseFromParent();
  }
}

} // namespace spirv_legalize
