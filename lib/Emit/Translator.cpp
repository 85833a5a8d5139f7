#include "Emit/Emit.h"
#include "Kernel/Device.h"
#include "Support/Compat.h"
#include "Support/System/Files.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"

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
  append_range(Options, S.TranslatorOptions);
  return Options;
}

static Expected<std::string> translate(const Module &M, const Settings &S) {
  MemoryFile In, Out, Log;
  for (MemoryFile *File : {&In, &Out, &Log})
    if (Error Problem = File->create())
      return Problem;
  if (Error Problem = In.fill(bitcodeOf(M)))
    return Problem;
  std::vector<std::string> Options = optionsFor(S);
  SmallVector<StringRef> Words{S.Translator, "-", "-o", "-"};
  Words.append(Options.begin(), Options.end());
  Exit End =
      runProgram(Words, {In.descriptor(), Out.descriptor(), Log.descriptor()});
  if (!End.Status)
    return contentsOf(Out.descriptor());
  std::string Said = logIn(Log.descriptor());
  if (StringRef(Said).starts_with("Requires"))
    return fail(Status::Refused, NeedsMoreMessage, NeedsMoreHint, Said);
  return fail(Status::Failed,
              "the translator '" + S.Translator + "' failed" +
                  (End.Cause.empty() ? "" : ": ") + End.Cause,
              ReproducerHint, StringRef(Said).split("PLEASE submit").first);
}

Expected<std::string> emitWithTranslator(Module &M, const Settings &S) {
  Triple Target(pointerBitsOf(Triple(M.getTargetTriple())) == 32
                    ? "spir-unknown-unknown"
                    : "spir64-unknown-unknown");
  M.setTargetTriple(compat::tripleArgument(Target));
  M.setDataLayout(deviceLayoutOf(Target));

  // Only the lines are kept in the end, and variables would leave constants
  // behind.
  if (S.DebugInfoVersion.empty() || S.DebugInfoVersion == "ocl-100")
    stripNonLineTableDebugInfo(M);
  Expected<std::string> Spirv = translate(M, S);
  // A construct may need a later version than the default.
  if (!Spirv && S.IsVersionOpen) {
    consumeError(Spirv.takeError());
    Settings Newest = S;
    Newest.MinorVersion = NewestMinorVersion;
    Spirv = translate(M, Newest);
  }
  if (!Spirv)
    return Spirv;
  return repairDebugInfo(std::move(*Spirv));
}

std::string findUnknownToTranslator(const Settings &S) {
  if (S.Passes.Extensions.empty())
    return "";
  LLVMContext Context;
  Module Empty("", Context);
  Empty.setTargetTriple(
      compat::tripleArgument(Triple("spir64-unknown-unknown")));
  std::string Complaint = toString(translate(Empty, S).takeError());
  StringRef Name = StringRef(Complaint)
                       .split("Unknown extension '")
                       .second.split('\'')
                       .first;
  auto Unknown = find_if(S.Passes.Extensions, [&](StringRef Given) {
    return Given.ltrim('-') == Name;
  });
  return Unknown == S.Passes.Extensions.end() ? "" : *Unknown;
}

} // namespace spirv_legalize
