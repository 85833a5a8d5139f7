#include "CommandLine.h"
#include "Emit/Emitters.h"
#include "Kernel/Faults.h"
#include "Support/System/Files.h"
#include "client/Compile.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <csignal>
#include <cstdio>

using namespace llvm;
using namespace spirv_legalize;

static void printError(const std::string &Text) {
  std::fwrite(Text.data(), 1, Text.size(), stderr);
}

static Status report(Error Cause, Status OnFailure = Status::Refused,
                     StringRef Hint = "") {
  if (!Cause)
    return Status::Done;
  printError(render(
      {Severity::Error, {}, toString(std::move(Cause)), {}, {}, Hint.str()}));
  return OnFailure;
}

static std::string versionText(StringRef Self) {
  std::string Translator =
      expectedToOptional(findTranslator(internalFolder(Self)))
          .value_or("not found");

  return "spirv-legalize " SPIRV_LEGALIZE_VERSION "\nLLVM " LLVM_VERSION_STRING
         "\nbackend: " +
         std::string(HasBackend ? "built in" : "not in this LLVM") +
         (IsBackendDefault ? " (default)" : "") +
         "\ntranslator: " + Translator +
         (IsBackendDefault ? "\n" : " (default)\n");
}

/// Keeps a name that starts with a dash from being read as an option.
static std::string asOperand(StringRef Path) {
  return Path.starts_with("-") && Path != "-" ? ("./" + Path).str()
                                              : Path.str();
}

/// Temps starts the names of the files that the compilation has kept.
static Status launch(StringRef Self, const CommandLine &Line,
                     const TemporaryFolder &Folder, StringRef Temps,
                     StringRef Input, StringRef Spirv) {
  std::string Runner = pathIn(sys::path::parent_path(Self), "spirv-run");
  std::string Module = asOperand(Line.Against),
              Legal = (Temps + ".legal.ll").str(),
              Original = Line.Inputs.size() > 1 ? (Temps + ".linked.ll").str()
                                                : asOperand(Line.Inputs[0]);
  if (Module.empty())
    if (Error Cause =
            writeFile(Module = pathIn(Folder.path(), "module.spv"), Spirv))
      return report(std::move(Cause));
  // A pipe can be read only once.
  if (Line.Inputs.size() == 1 &&
      (!sys::fs::is_regular_file(Original) || Original == "-"))
    if (Error Cause =
            writeFile(Original = pathIn(Folder.path(), "stdin"), Input))
      return report(std::move(Cause));

  SmallVector<StringRef> Words{Runner, Module, "--end-with-parent"};
  if (Line.Action == Mode::Check)
    Words.append({"--reference", Original});
  if (Line.Action == Mode::Check && Line.Against.empty())
    Words.append({"--legalized", Legal});
  Words.append(Line.Launch.begin(), Line.Launch.end());
  Exit End = runProgram(Words);
  if (End.Status >= 0 && End.Status <= int(Status::ItemFailed))
    return Status(End.Status);
  return report(makeError("cannot run '" + Runner + "': " + End.Cause),
                Status::Failed,
                "spirv-run is built only where OpenCL's headers and loader are "
                "installed");
}

static Status execute(StringRef Self, const CommandLine &Line) {
  if (Line.Action == Mode::Help)
    return report(writeFile("-", helpText()));
  if (Line.Action == Mode::Version)
    return report(writeFile("-", versionText(Self)));
  if (Line.Action == Mode::ListWorkarounds)
    return report(writeFile("-", describeFaults()));
  std::vector<Source> Inputs;
  for (const std::string &Path : Line.Inputs) {
    Expected<std::string> Bytes = readFile(Path);
    if (!Bytes)
      return report(Bytes.takeError());
    Inputs.push_back({Path == "-" ? "<stdin>" : Path, std::move(*Bytes)});
  }
  TemporaryFolder Folder;
  if (Error Cause =
          Line.Action == Mode::Compile ? Error::success() : Folder.create())
    return report(std::move(Cause));
  std::vector<std::string> Options = Line.Options;
  std::string Temps = Line.TempsPrefix;
  if (Line.Action == Mode::Check && Temps.empty())
    Options.push_back("--save-temps=" +
                      (Temps = pathIn(Folder.path(), "inputs")));
  Outcome Done;
  if (Line.Against.empty())
    Done = compile(Self, Inputs, Options);
  for (const Problem &P : Done.Problems)
    printError(render(P));
  printError(Done.Stats);
  if (Line.Output == "-")
    printError(Done.Requirements);
  else if (Error Cause = writeFile("-", Done.Requirements))
    return report(std::move(Cause));
  if (Done.Result == Status::Done && Line.Action != Mode::Compile)
    Done.Result =
        launch(Self, Line, Folder, Temps, Inputs[0].Bytes, Done.Output);
  if (Done.Result != Status::Done || Line.Output.empty())
    return Done.Result;
  return report(replaceFile(Line.Output, Done.Output));
}

int main(int Count, char **Words) {
  // Failed writes become errors, and children keep their statuses.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
  cleanUpOnSignals();
  Expected<CommandLine> Line =
      parseCommandLine(ArrayRef(Words + 1, Words + Count));
  if (!Line)
    return int(
        report(Line.takeError(), Status::Usage, "--help lists the options"));
  return int(execute(sys::fs::getMainExecutable(
                         Words[0], reinterpret_cast<void *>(printError)),
                     *Line));
}
