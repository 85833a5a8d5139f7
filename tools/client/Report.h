// What the worker tells its client: one JSON object a line, written at once, so
// that a crash loses nothing before it.

#ifndef SPIRV_LEGALIZE_CLIENT_REPORT_H
#define SPIRV_LEGALIZE_CLIENT_REPORT_H

#include "Support/Failure.h"
#include "llvm/Support/raw_ostream.h"
#include <optional>

namespace spirv_legalize {

struct Outcome {
  Status Result = Status::Done;
  std::string Output = {};
  std::vector<Problem> Problems = {};
  std::string Stats = {};
  std::string Requirements = {};
};

inline Outcome failedOutcome(Status Result, llvm::Error Cause) {
  return {
      Result, {}, {Problem{Severity::Error, {}, toString(std::move(Cause))}}};
}

/// A part of the worker's job. If the worker dies in it, this is who to blame.
struct Stage {
  std::string Actor;
  Status OnFailure;
  /// What it is known to fail on, if the module has such a thing.
  std::optional<Problem> Suspect = {};
};

/// The refusal of a suspect, which quotes the failure that it explains.
inline Problem blame(Problem Suspect, const Problem &Failed) {
  if (Suspect.Where.File.empty())
    Suspect.Where.File = Failed.Where.File;
  Suspect.Instruction =
      llvm::StringRef(Failed.Message + "\n" + Failed.Instruction).trim().str();
  return Suspect;
}

class ReportWriter {
public:
  explicit ReportWriter(llvm::raw_ostream &Stream) : Stream(Stream) {}

  void begin(const Stage &Next);
  void add(const Problem &P);
  void addStats(llvm::StringRef Table);
  void addRequirements(llvm::StringRef Text);
  void finish(Status Result);

private:
  llvm::raw_ostream &Stream;
};

/// Returns the stage that the worker did not finish, if there is one.
std::optional<Stage> readReport(llvm::StringRef Text, Outcome &Into);

/// The worker's file descriptors after the three standard ones.
constexpr int ReportDescriptor = 3, OutputDescriptor = 4;

} // namespace spirv_legalize

#endif
