#include "client/Compile.h"
#include "Support/System/Files.h"
#include "client/Settings.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace spirv_legalize {

std::string internalFolder(StringRef Binary) {
  return pathIn(sys::path::parent_path(sys::path::parent_path(Binary)),
                SPIRV_LEGALIZE_LIBEXEC);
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
  return Last.Suspect ? blame(*Last.Suspect, P) : P;
}

Outcome compile(StringRef Binary, ArrayRef<Source> Inputs,
                ArrayRef<std::string> Options) {
  if (Expected<Settings> Parsed = parseSettings(Options); !Parsed)
    return failedOutcome(Status::Usage, Parsed.takeError());
  std::string Worker = pathIn(internalFolder(Binary), "spirv-legalize-worker");
  std::vector<std::string> Words{Worker, std::to_string(Inputs.size())};
  std::string Bytes;
  for (const Source &Input : Inputs) {
    Words.insert(Words.end(), {std::to_string(Input.Bytes.size()), Input.Name});
    Bytes += Input.Bytes;
  }
  append_range(Words, Options);
  MemoryFile In, Log, Report, Out;
  for (MemoryFile *File : {&In, &Log, &Report, &Out})
    if (Error Cause = File->create())
      return failedOutcome(Status::Refused, std::move(Cause));
  if (Error Cause = In.fill(std::exchange(Bytes, {})))
    return failedOutcome(Status::Refused, std::move(Cause));

  static_assert(ReportDescriptor == 3 && OutputDescriptor == 4);
  // The worker has a child of its own to stop.
  Exit End = runProgram(SmallVector<StringRef>(Words.begin(), Words.end()),
                        {In.descriptor(), Log.descriptor(), Log.descriptor(),
                         Report.descriptor(), Out.descriptor()},
                        SIGTERM);
  if (!End.HasStarted)
    return failedOutcome(Status::Failed, makeError("cannot start '" + Worker +
                                                   "': " + End.Cause));

  // The report decides: a host that ignores SIGCHLD gets no exit status.
  Outcome Done;
  if (std::optional<Stage> Last =
          readReport(logIn(Report.descriptor()), Done)) {
    Done.Result = Last->Suspect ? Status::Refused : Last->OnFailure;
    Done.Problems.push_back(explainDeath(*Last, Inputs[0].Name, End.Cause,
                                         logIn(Log.descriptor())));
  }
  if (Done.Result != Status::Done)
    return Done;
  Expected<std::string> Output = contentsOf(Out.descriptor());
  if (!Output)
    return failedOutcome(Status::Failed, Output.takeError());
  Done.Output = std::move(*Output);
  return Done;
}

} // namespace spirv_legalize
