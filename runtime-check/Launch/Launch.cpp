#include "Launch/Launch.h"

namespace spirv_run {

static std::string describe(ArgumentKind Kind, size_t Size) {
  if (Kind == ArgumentKind::Value)
    return "a value of " + countOf(Size, "byte");
  return Kind == ArgumentKind::Buffer ? "a buffer (TYPE[COUNT])"
                                      : "local memory (local[BYTES])";
}

MaybeFailure checkArguments(const Launch &Run,
                            const std::vector<Parameter> &Parameters,
                            const std::string &File) {
  std::string Kernel = "kernel '" + Run.Kernel + "' in " + File;
  if (Parameters.size() != Run.Arguments.size())
    return badUsage(Kernel + " takes " +
                    countOf(Parameters.size(), "argument") + ", but got " +
                    std::to_string(Run.Arguments.size()) +
                    "; give one --arg for each");
  for (size_t I = 0; I < Parameters.size(); ++I) {
    const Parameter &Wanted = Parameters[I];
    const Argument &Given = Run.Arguments[I];
    std::string Subject = "arg " + std::to_string(I) + " of " + Kernel;
    if (!Wanted.Kind)
      return badInput(Subject + " has a type that --arg cannot describe");
    size_t Size = Given.Data.size();
    bool Fits = Given.Kind != ArgumentKind::Value ||
                (Size >= Wanted.MinSize && Size <= Wanted.MaxSize);
    if (Given.Kind != *Wanted.Kind || !Fits)
      return badUsage(Subject + " must be " +
                      describe(*Wanted.Kind, Wanted.MaxSize) + ", not " +
                      describe(Given.Kind, Size));
  }
  return {};
}

} // namespace spirv_run
