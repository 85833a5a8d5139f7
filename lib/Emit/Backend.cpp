#include "Emit/Emit.h"
#include "Support/Compat.h"
#include "Target/Device.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Target/TargetOptions.h"

using namespace llvm;

namespace spirv_legalize {

/// The back end takes extensions only as a command-line option.
static Error enableExtensions(ArrayRef<std::string> Extensions) {
  std::string Option = "--spirv-ext=";
  for (StringRef Name : Extensions)
    Option += ((Name.starts_with("SPV_") ? "+" : "") + Name + ",").str();
  Option.pop_back();
  const char *Words[] = {"", Option.c_str()};
  std::string Complaint;
  raw_string_ostream Stream(Complaint);
  if (Extensions.empty() || cl::ParseCommandLineOptions(2, Words, "", &Stream))
    return Error::success();
  return fail(Status::Usage,
              "the back end does not know one of the extensions in " + Option,
              "check its name, or leave it out");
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
  if (Error Problem = enableExtensions(S.Passes.Extensions))
    return Problem;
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
  Passes.run(M);
  return Spirv.str().str();
}

} // namespace spirv_legalize
