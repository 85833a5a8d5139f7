#include "Runner/Report.h"

namespace spirv_run {

constexpr size_t MaxDifferencesShown = 8;

static size_t elementCount(const Argument &Arg) {
  return Arg.Kind == ArgumentKind::Buffer ? Arg.Data.size() / Arg.Type.Size : 0;
}

static std::string heading(size_t Index, const Argument &Arg) {
  return "arg " + std::to_string(Index) + ": " + Arg.Type.name() + "[" +
         std::to_string(elementCount(Arg)) + "]";
}

static std::string describeTraps(const Reply &Host) {
  return countOf(Host.TrappedItems, "work-item") + " trapped on the host";
}

Report printBuffers(const Launch &Run, const Reply &Outcome) {
  std::string Text;
  for (size_t Index = 0; Index < Run.Arguments.size(); ++Index) {
    const Argument &Arg = Run.Arguments[Index];
    if (Arg.Kind != ArgumentKind::Buffer)
      continue;
    Text += heading(Index, Arg);
    for (size_t I = 0; I < elementCount(Arg); ++I)
      Text += (I ? ", " : " = ") +
              Arg.Type.format(&Outcome.Buffers[Index][I * Arg.Type.Size]);
    Text += '\n';
  }
  if (Outcome.TrappedItems)
    Text += describeTraps(Outcome) + "\n";
  return {std::move(Text)};
}

/// Empty if the buffers are equal.
static std::string describeDifferences(size_t Index, const Argument &Arg,
                                       const Bytes &Device, const Bytes &Host) {
  std::string Lines;
  size_t Count = 0;
  for (size_t I = 0; I < elementCount(Arg); ++I) {
    const uint8_t *Got = &Device[I * Arg.Type.Size],
                  *Expected = &Host[I * Arg.Type.Size];
    if (!Arg.Type.equal(Got, Expected) && ++Count <= MaxDifferencesShown)
      Lines += "  [" + std::to_string(I) + "] host " +
               Arg.Type.format(Expected) + ", device " + Arg.Type.format(Got) +
               "\n";
  }
  return Count ? heading(Index, Arg) + " differs in " +
                     countOf(Count, "element") + "\n" + Lines
               : "";
}

Report compareBuffers(const Launch &Run, const Reply &Device, const Reply &Host,
                      uint64_t Seed) {
  std::string Differences;
  size_t Elements = 0;
  for (size_t Index = 0; Index < Run.Arguments.size(); ++Index) {
    Elements += elementCount(Run.Arguments[Index]);
    Differences +=
        describeDifferences(Index, Run.Arguments[Index], Device.Buffers[Index],
                            Host.Buffers[Index]);
  }
  std::string Context = " (seed " + std::to_string(Seed) + ")";
  if (Host.TrappedItems)
    Context += "; " + describeTraps(Host);
  if (Differences.empty())
    return {"match: the device and the host agree on " +
            countOf(Elements, "element") + Context + "\n"};
  return {"mismatch: the device and the host differ" + Context + "\n" +
              Differences,
          ExitStatus::Different};
}

} // namespace spirv_run
