#include "Client/Files.h"
#include "Emit/Emit.h"
#include "Support/Compat.h"
#include "Target/Device.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace spirv_legalize {

std::string bitcodeOf(const Module &M) {
  std::string Bytes;
  raw_string_ostream Stream(Bytes);
  WriteBitcodeToFile(M, Stream);
  return Bytes;
}

static std::vector<std::string> optionsFor(const Settings &S) {
  std::vector<std::string> Options{"--spirv-max-version=1." +
                                   std::to_string(*S.MinorVersion)};
  std::string List;
  for (StringRef Name : S.Passes.Extensions)
    List += ((Name.starts_with("-") ? "," : ",+") + Name).str();
  if (!List.empty())
    Options.push_back("--spirv-ext=" + List.substr(1));
  if (!S.DebugInfoVersion.empty())
    Options.push_back("--spirv-debug-info-version=" + S.DebugInfoVersion);
  return Options;
}

Expected<std::string> emitWithTranslator(Module &M, const Settings &S,
                                         StringRef Folder) {
  Triple Target(pointerBitsOf(Triple(M.getTargetTriple())) == 32
                    ? "spir-unknown-unknown"
                    : "spir64-unknown-unknown");
  M.setTargetTriple(compat::tripleArgument(Target));
  M.setDataLayout(deviceLayoutOf(Target));
  if (!CanInspect)
    StripDebugInfo(M);
  // Only the lines are kept in the end, and variables would leave constants
  // behind.
  if (S.DebugInfoVersion.empty() || S.DebugInfoVersion == "ocl-100")
    stripNonLineTableDebugInfo(M);
  std::string In = pathIn(Folder, "legal.bc"),
              Out = pathIn(Folder, "legal.spv");
  if (Error Problem = writeFile(In, bitcodeOf(M)))
    return Problem;

  std::string Log = pathIn(Folder, "translator.log"), Cause;
  std::vector<std::string> Options = optionsFor(S);
  SmallVector<StringRef> Words{S.Translator, In, "-o", Out};
  Words.append(Options.begin(), Options.end());
  if (!sys::ExecuteAndWait(S.Translator, Words, std::nullopt,
                           {StringRef(), StringRef(Log), StringRef(Log)}, 0, 0,
                           &Cause)) {
    Expected<std::string> Spirv = readFile(Out);
    if (!Spirv)
      return Spirv;
    return repairDebugInfo(std::move(*Spirv));
  }
  std::string Said = expectedToOptional(readFile(Log)).value_or("");
  StringRef Complaint = StringRef(Said).split("PLEASE submit").first;
  if (Complaint.contains("Unknown extension"))
    return fail(Status::Usage,
                "the translator does not know one of the extensions",
                "check its name, or leave it out", Complaint);
  return fail(Status::Failed,
              "the translator '" + S.Translator + "' failed" +
                  (Cause.empty() ? "" : ": ") + Cause,
              ReproducerHint, Complaint);
}

} // namespace spirv_legalize
