#include "Emit/Emit.h"
#include "Kernel/Device.h"
#include "Support/Compat.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Target/TargetOptions.h"

using namespace llvm;

namespace spirv_legalize {

constexpr StringLiteral WrapHintExtension =
    "SPV_KHR_no_integer_wrap_decoration";

/// The back end takes extensions only as a command-line option, of which each
/// use replaces the one before.
static bool enableExtensions(ArrayRef<std::string> Extensions) {
  std::string List;
  for (StringRef Name : Extensions)
    List += ((Name.starts_with("SPV_") ? ",+" : ",") + Name).str();
  cl::Option *Option = cl::getRegisteredOptions().lookup("spirv-ext");
  return Option &&
         !Option->addOccurrence(0, "spirv-ext", StringRef(List).substr(1));
}

std::string findUnknownToBackend(const Settings &S) {
  auto Unknown = find_if(S.Passes.Extensions, [](const std::string &Name) {
    return !enableExtensions(StringRef(Name).ltrim('-').str());
  });
  return Unknown == S.Passes.Extensions.end() ? "" : *Unknown;
}

Expected<std::string> emitWithBackend(Module &M, const Settings &S) {
#if SPIRV_LEGALIZE_HAS_BACKEND
  LLVMInitializeSPIRVTargetInfo();
  LLVMInitializeSPIRVTarget();
  LLVMInitializeSPIRVTargetMC();
  LLVMInitializeSPIRVAsmPrinter();
#endif
  Triple Target("spirv" + Twine(pointerBitsOf(Triple(M.getTargetTriple()))) +
                "v1." + Twine(*S.MinorVersion) + "-unknown-unknown");
  std::string Cause;
  const auto *Backend = TargetRegistry::lookupTarget("", Target, Cause);
  if (!Backend)
    return fail(Status::Failed,
                "LLVM " LLVM_VERSION_STRING " has no SPIR-V back end",
                "use --emitter=translator, or a build for LLVM 20 or later");
  resetBackendState();
  // It asks for this extension even where its decorations are core.
  bool AddsWrapHints = !S.IsVersionOpen && *S.MinorVersion >= 4;
  std::vector<std::string> Extensions = S.Passes.Extensions;
  if (AddsWrapHints) {
    llvm::erase(Extensions, ("-" + WrapHintExtension).str());
    Extensions.push_back(WrapHintExtension.str());
  }
  enableExtensions(Extensions);
  // Its decoration is from SPIR-V 1.1.
  if (*S.MinorVersion == 0)
    for (Function &F : M)
      for (Argument &Parameter : F.args())
        Parameter.removeAttr(Attribute::Dereferenceable);

  // No optimization also means no CodeGenPrepare, which is quadratic.
  std::unique_ptr<TargetMachine> Machine(Backend->createTargetMachine(
      compat::tripleArgument(Target), "", "", {}, std::nullopt, std::nullopt,
      CodeGenOptLevel::None));
  M.setTargetTriple(compat::tripleArgument(Target));
  M.setDataLayout(Machine->createDataLayout());

  SmallString<0> Spirv;
  raw_svector_ostream Stream(Spirv);
  legacy::PassManager Passes;
  Passes.add(new TargetLibraryInfoWrapperPass(Target));
  if (Machine->addPassesToEmitFile(Passes, Stream, nullptr,
                                   CodeGenFileType::ObjectFile))
    return fail(Status::Failed, "the back end cannot write binary modules",
                "use another LLVM");
  Tables Withheld = withholdTables(M);
  std::vector<SourceLine> Lines = markLines(M);
  Passes.run(M);
  std::string Binary = restoreLines(Spirv.str().str(), Lines);
  return restoreTables(
      AddsWrapHints ? withoutExtension(Binary, WrapHintExtension) : Binary,
      std::move(Withheld));
}

} // namespace spirv_legalize
