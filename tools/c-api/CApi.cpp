#include "Support/System/Files.h"
#include "client/Compile.h"
#include "spirv-legalize/spirv-legalize.h"
#include "llvm/ADT/STLExtras.h"
#include <deque>

using namespace llvm;
using namespace spirv_legalize;

static const std::string OwnPath = pathOfOwnLibrary();

struct spvl_result { // NOLINT(readability-identifier-naming)
  explicit spvl_result(Outcome Finished) : Done(std::move(Finished)) {
    for (const Problem &P : Done.Problems)
      Diagnostics.push_back({spvl_severity(P.Level), P.Where.Line,
                             P.Where.Column, P.Where.File.c_str(),
                             P.Where.Function.c_str(), P.Message.c_str(),
                             P.Instruction.c_str(), P.Hint.c_str(),
                             Texts.emplace_back(render(P)).c_str()});
  }

  const Outcome Done;
  std::deque<std::string> Texts;
  std::vector<spvl_diagnostic> Diagnostics;
};

spvl_result *spvl_compile(const void *Input, size_t Size, const char *Name,
                          const char *const *Options, size_t OptionCount) {
  if ((Size && !Input) ||
      (OptionCount &&
       (!Options || is_contained(ArrayRef(Options, OptionCount), nullptr))))
    return new spvl_result(failedOutcome(
        Status::Usage, makeError("the input or an option is null")));
  return new spvl_result(compile(
      OwnPath,
      Source{Name ? Name : "<input>", {static_cast<const char *>(Input), Size}},
      std::vector<std::string>(Options, Options + OptionCount)));
}

spvl_status spvl_result_status(const spvl_result *Result) {
  return spvl_status(Result->Done.Result);
}

const void *spvl_result_data(const spvl_result *Result) {
  return Result->Done.Output.data();
}

size_t spvl_result_size(const spvl_result *Result) {
  return Result->Done.Output.size();
}

const char *spvl_result_stats(const spvl_result *Result) {
  return Result->Done.Stats.c_str();
}

const char *spvl_result_requirements(const spvl_result *Result) {
  return Result->Done.Requirements.c_str();
}

size_t spvl_result_diagnostic_count(const spvl_result *Result) {
  return Result->Diagnostics.size();
}

const spvl_diagnostic *spvl_result_diagnostic(const spvl_result *Result,
                                              size_t Index) {
  return Index < Result->Diagnostics.size() ? &Result->Diagnostics[Index]
                                            : nullptr;
}

void spvl_result_free(spvl_result *Result) { delete Result; }

const char *spvl_version() { return SPIRV_LEGALIZE_VERSION; }
