#include "Runner/Report.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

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
  return countOf(Host.TrappedItems, "work-item") +
         " trapped on the host, first " + Host.FirstTrap;
}

static ExitStatus statusOf(const Reply &Outcome) {
  return Outcome.TrappedItems || !Outcome.Failures.empty()
             ? ExitStatus::ItemFailed
             : ExitStatus::Done;
}

MaybeFailure writeBuffers(const Options &Opts, const Reply &Outcome) {
  for (const auto &[Index, Path] : Opts.Writes) {
    const Bytes &Data = Outcome.Buffers[Index];
    if (llvm::Error Cause =
            llvm::writeToOutput(Path, [&](llvm::raw_ostream &Stream) {
              Stream.write(reinterpret_cast<const char *>(Data.data()),
                           Data.size());
              return llvm::Error::success();
            }))
      return badInput("cannot write " + llvm::toString(std::move(Cause)));
  }
  return {};
}

Report printBuffers(const Options &Opts, const Launch &Run,
                    const Reply &Outcome) {
  std::string Text;
  for (size_t Index = 0; Index < Run.Arguments.size(); ++Index) {
    const Argument &Arg = Run.Arguments[Index];
    if (Arg.Kind != ArgumentKind::Buffer || Opts.Writes.count(Index))
      continue;
    Text += heading(Index, Arg);
    for (size_t I = 0; I < elementCount(Arg); ++I)
      Text +=
          (I ? ", " : " = ") +
          Arg.Type.format(&Outcome.Buffers[Index][I * Arg.Type.Size], Opts.Hex);
    Text += '\n';
  }
  if (Outcome.TrappedItems)
    Text += describeTraps(Outcome) + "\n";
  return {std::move(Text), statusOf(Outcome)};
}

/// Empty if the buffers agree. Close counts the elements that do only within
/// the allowed error.
static std::string describeDifferences(size_t Index, const Argument &Arg,
                                       const Reply &Device,
                                       const std::vector<Reply> &Hosts,
                                       bool Hex, size_t &Close) {
  std::string Lines;
  size_t Count = 0;
  for (size_t I = 0; I < elementCount(Arg); ++I) {
    auto In = [&](const Reply &Outcome) {
      return &Outcome.Buffers[Index][I * Arg.Type.Size];
    };
    if (Arg.Type.equal(In(Device), In(Hosts[0])))
      continue;
    std::vector<const uint8_t *> Bounds(Hosts.size());
    std::transform(Hosts.begin(), Hosts.end(), Bounds.begin(), In);
    if (Arg.Type.isWithin(In(Device), Bounds))
      ++Close;
    else if (++Count <= MaxDifferencesShown)
      Lines += "  [" + std::to_string(I) + "] host " +
               Arg.Type.format(In(Hosts[0]), Hex) + ", device " +
               Arg.Type.format(In(Device), Hex) + "\n";
  }
  return Count ? heading(Index, Arg) + " differs in " +
                     countOf(Count, "element") + "\n" + Lines
               : "";
}

Report compareBuffers(const Options &Opts, const Launch &Run,
                      const Reply &Device, const std::vector<Reply> &Hosts) {
  std::string Differences;
  size_t Elements = 0, Close = 0;
  for (size_t Index = 0; Index < Run.Arguments.size(); ++Index) {
    Elements += elementCount(Run.Arguments[Index]);
    Differences += describeDifferences(Index, Run.Arguments[Index], Device,
                                       Hosts, Opts.Hex, Close);
  }
  std::string Context = " (seed " + std::to_string(Opts.Seed) + ")";
  if (Close)
    Context += "; " + countOf(Close, "element") +
               " within the error that OpenCL allows";
  if (Hosts[0].TrappedItems)
    Context += "; " + describeTraps(Hosts[0]);
  if (Differences.empty())
    return {"match: the device and the host agree on " +
                countOf(Elements, "element") + Context + "\n",
            std::max(statusOf(Device), statusOf(Hosts[0]))};
  return {"mismatch: the device and the host differ" + Context + "\n" +
              Differences,
          ExitStatus::Different};
}

} // namespace spirv_run
