#include "Client/Compile.h"
#include "Client/Files.h"
#include "Client/Settings.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace spirv_legalize {

std::string internalFolder(StringRef Binary) {
  return pathIn(sys::path::parent_path(sys::path::parent_path(Binary)),
                SPIRV_LEGALIZE_LIBEXEC);
}

static Outcome failed(Status Result, Error Cause) {
  return {
      Result, {}, {Problem{Severity::Error, {}, toString(std::move(Cause))}}};
}

static std::string contentsOf(StringRef Path) {
  return expectedToOptional(readFile(Path)).value_or("");
}

static Problem explainDeath(const Stage &Last, StringRef Name, StringRef Cause,
                            StringRef Log) {
  Problem P{Severity::Error, {Name.str(), 0, 0, ""}, Last.Actor + " stopped"};
  if (!Cause.empty())
    P.Message += ": " + Cause.str();
  P.Instruction = Log.trim().take_front(MaxQuoteChars);
  P.Hint = Last.OnFailure == Status::Refused
               ? StringLiteral("the input is damaged, or nested too deeply")
               : ReproducerHint;
  return P;
}

Outcome compile(StringRef Binary, ArrayRef<Source> Inputs,
                ArrayRef<std::string> Options) {
  if (Expected<Settings> Parsed = parseSettings(Options); !Parsed)
    return failed(Status::Usage, Parsed.takeError());
  TemporaryFolder Folder;
  if (Error Cause = Folder.create())
    return failed(Status::Refused, std::move(Cause));
  for (auto [At, Input] : enumerate(Inputs))
    if (Error Cause =
            writeFile(pathIn(Folder.path(), inputFile(At)), Input.Bytes))
      return failed(Status::Refused, std::move(Cause));

  std::string Worker = pathIn(internalFolder(Binary), "spirv-legalize-worker");
  std::string Log = pathIn(Folder.path(), LogFile);
  std::string Count = std::to_string(Inputs.size());
  SmallVector<StringRef> Words{Worker, Folder.path(), Count};
  for (const Source &Input : Inputs)
    Words.push_back(Input.Name);
  Words.append(Options.begin(), Options.end());
  // The worker has a child of its own to stop.
  Exit End = runProgram(Words, Log, SIGTERM);
  if (!End.HasStarted)
    return failed(Status::Failed,
                  makeError("cannot start '" + Worker + "': " + End.Cause));

  // The report decides: a host that ignores SIGCHLD gets no exit status.
  Outcome Done;
  if (std::optional<Stage> Last =
          readReport(contentsOf(pathIn(Folder.path(), ReportFile)), Done)) {
    Done.Result = Last->OnFailure;
    Done.Problems.push_back(
        explainDeath(*Last, Inputs[0].Name, End.Cause, contentsOf(Log)));
  }
  if (Done.Result != Status::Done)
    return Done;
  Expected<std::string> Output = readFile(pathIn(Folder.path(), OutputFile));
  if (!Output)
    return failed(Status::Failed, Output.takeError());
  Done.Output = std::move(*Output);
  return Done;
}

} // namespace spirv_legalize
