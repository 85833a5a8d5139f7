// Links the functions of the C library that the module calls and does not
// define. They are written in C, in lib/Runtime, and built into this library as
// bitcode.
//
// That bitcode is made for x86-64, which has every float type. A module may
// declare the same function with other widths or address spaces, so each call
// gets the casts that lead from the one signature to the other.

#include "Import/RuntimeNames.h"
#include "Import/SourceABI.h"
#include "Import/Steps.h"
#include "Kernel/BuiltinCalls.h"
#include "Kernel/GroupShare.h"
#include "Support/Functions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace spirv_legalize {

/// Keeps the library's functions apart from the module's own.
constexpr StringLiteral LibraryPrefix = "legalize.c.";

static std::unique_ptr<Module> readLibrary(const Module &For) {
  static constexpr unsigned char Bitcode[] = {
#include "RuntimeBitcode.inc"
  };
  std::unique_ptr<Module> Library = cantFail(getLazyBitcodeModule(
      {toStringRef(ArrayRef(Bitcode)), "runtime"}, For.getContext()));
  cantFail(Library->materializeMetadata());
  for (NamedMDNode &Node : make_early_inc_range(Library->named_metadata()))
    Node.eraseFromParent();
  Library->setDataLayout(For.getDataLayout());
  Library->setTargetTriple(For.getTargetTriple());
  for (Function &F : *Library)
    if (!F.isDeclaration())
      F.setName(LibraryPrefix + F.getName());
  return Library;
}

static bool fitsAfterCasts(FunctionType *Declared, FunctionType *Defined) {
  return !Declared->isVarArg() &&
         std::equal(Declared->subtype_begin(), Declared->subtype_end(),
                    Defined->subtype_begin(), Defined->subtype_end(),
                    [](Type *A, Type *B) {
                      return A == B || (A->getTypeID() == B->getTypeID() &&
                                        A->isIntOrPtrTy());
                    });
}

/// On other targets than x86, `long double` is `fp128` or `double`.
static Function *findInLibrary(Module &Library, Function &F) {
  StringRef Stem = F.getName(), End = Stem.consume_back("_r") ? "_r" : "";
  SmallVector<std::string, 3> Names{F.getName().str()};
  if (Stem.consume_back("l"))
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

/// The library asks for what the headers of the user's target define.
static void answerLibrary(Module &M, const SourceABI &Source) {
  for (auto [Name, Number] :
       {std::pair("legalizeIlogbOfZero", Source.ilogbOfZero()),
        {"legalizeIlogbOfNaN", Source.ilogbOfNaN()}})
    if (Function *Question = M.getFunction(Name))
      for (CallInst *Call : callsTo(*Question)) {
        Call->replaceAllUsesWith(
            ConstantInt::getSigned(Call->getType(), Number));
        Call->eraseFromParent();
      }
}

void linkRuntime(Job &J) {
  defineTypeTables(J);
  auto IsMissing = [](Function &F) { return !F.use_empty() && !isProvided(F); };
  // With no allocation, only null is ever freed.
  bool Allocates =
      any_of(J.M, [&](Function &F) { return IsMissing(F) && isAllocation(F); });
  for (Function &F : make_filter_range(J.M, IsMissing))
    if (!Allocates && isDeallocation(F))
      define(J, F, [](IRBuilderBase &) { return nullptr; });
    else
      defineWorkItemFunction(J, F);
  if (none_of(J.M, IsMissing))
    return;

  std::unique_ptr<Module> Library = readLibrary(J.M);
  std::optional<SourceABI> Source;
  for (Function *F :
       to_vector(make_pointer_range(make_filter_range(J.M, IsMissing)))) {
    Function *Found = findInLibrary(*Library, *F);
    if (!Found)
      continue;
    for (CallInst *Call : callsTo(*F))
      Source.emplace(*Call->getFunction());
    define(J, *F, [&](IRBuilderBase &B) {
      SmallVector<Value *> Args;
      for (auto [Given, Wanted] : zip(F->args(), Found->args()))
        Args.push_back(castTo(B, &Given, Wanted.getType()));
      CallInst *Call = B.CreateCall(
          J.M.getOrInsertFunction(Found->getName(), Found->getFunctionType()),
          Args);
      Call->setCallingConv(CallingConv::SPIR_FUNC);
      return Call;
    });
    Source = Source.value_or(SourceABI(*F));
  }
  if (!Source)
    return;
  DenseSet<Function *> Own;
  for (Function &F : J.M)
    if (!F.getName().starts_with(LibraryPrefix))
      Own.insert(&F);
  Linker::linkModules(J.M, std::move(Library), Linker::LinkOnlyNeeded);
  answerLibrary(J.M, *Source);
  for (Function &F : J.M)
    if (!Own.contains(&F))
      dropHostAttributes(F);
  for (Function &F : J.M)
    if (!Own.contains(&F) && !F.isDeclaration()) {
      J.markChanged(F);
      F.setLinkage(Function::InternalLinkage);
      if (F.size() == 1)
        inlineCallsOf(J, F);
    }
}

} // namespace spirv_legalize
