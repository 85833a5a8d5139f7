// spirv-run: launches a SPIR-V kernel on an OpenCL device.

#include "Launch/ArgumentParser.h"
#include "Launch/Files.h"
#include "Runner/Check.h"
#include "Runner/DeviceRun.h"
#include "Runner/Devices.h"
#include "Runner/Kernels.h"
#include "Runner/Options.h"
#include "Runner/Reference.h"
#include "Runner/Report.h"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <new>
#include <sys/prctl.h>
#include <unistd.h>

using namespace spirv_run;

/// The driver is never left to choose, because the host run must use the same
/// size.
static Extent defaultLocal(const Extent &Global) {
  size_t Size = 64;
  while (Global[0] % Size)
    --Size;
  return {Size, 1, 1};
}

static std::string formatExtent(const Extent &Sizes) {
  return std::to_string(Sizes[0]) + "," + std::to_string(Sizes[1]) + "," +
         std::to_string(Sizes[2]);
}

static Result<Launch> planGrid(const Options &Opts, const Kernel &Target) {
  Launch Run;
  Run.Kernel = Target.Name;
  Run.Dimensions = Opts.Global.size();
  std::copy(Opts.Global.begin(), Opts.Global.end(), Run.Global.begin());
  std::copy(Opts.Local.begin(), Opts.Local.end(), Run.Local.begin());
  if (Opts.Local.empty())
    Run.Local = Target.RequiredLocal.value_or(defaultLocal(Run.Global));
  if (Target.RequiredLocal && Run.Local != *Target.RequiredLocal)
    return badUsage("kernel '" + Run.Kernel +
                    "' requires the work-group size " +
                    formatExtent(*Target.RequiredLocal));
  for (size_t Axis = 0; Axis < Run.Global.size(); ++Axis)
    if (Run.Global[Axis] % Run.Local[Axis])
      return badUsage("the work-group size " + formatExtent(Run.Local) +
                      " does not divide the global size " +
                      formatExtent(Run.Global));
  return Run;
}

static MaybeFailure addArguments(const Options &Opts, Launch &Run) {
  for (const std::string &Spec : Opts.Specs) {
    // A stream for each argument, so that changing one leaves the others'
    // values alone.
    std::seed_seq Seeds{Opts.Seed, Opts.Seed >> 32,
                        uint64_t(Run.Arguments.size())};
    Result<Argument> Arg =
        parseArgument(Spec, {std::mt19937_64(Seeds), readFile, MaxInputBytes});
    if (!Arg)
      return Arg.failure();
    Run.Arguments.push_back(std::move(*Arg));
  }
  for (const auto &[Index, Path] : Opts.Writes)
    if (Index >= Run.Arguments.size() ||
        Run.Arguments[Index].Kind != ArgumentKind::Buffer)
      return badUsage("--write names arg " + std::to_string(Index) +
                      ", which is no buffer");
  return {};
}

static Result<Report> runOnHostAlone(const Options &Opts) {
  Kernel Target;
  Target.Name = Opts.Kernel;
  Result<Launch> Run = planGrid(Opts, Target);
  if (!Run)
    return Run.failure();
  if (MaybeFailure Error = addArguments(Opts, *Run))
    return *Error;
  Result<Reply> Host =
      runOnHost({Opts.Reference, 0, *Run}, Opts.TimeoutSeconds);
  if (!Host)
    return Host.failure();
  if (MaybeFailure Error = writeBuffers(Opts, *Host))
    return *Error;
  return printBuffers(Opts, *Run, *Host);
}

static Result<Report> runKernel(const Options &Opts, const Bytes &Module,
                                const Kernel &Target) {
  Result<Launch> Run = planGrid(Opts, Target);
  if (!Run)
    return Run.failure();
  if (!Opts.SubGroupSize) {
    if (MaybeFailure Error = addArguments(Opts, *Run))
      return *Error;
    if (MaybeFailure Error =
            checkArguments(*Run, Target.Parameters, Opts.Module))
      return *Error;
  }

  Result<Reply> Device =
      withDevice(Opts.Device, Opts.TimeoutSeconds, [&](cl_device_id Id) {
        return Opts.SubGroupSize ? querySubGroupSize(Id, Module, *Run)
                                 : runOnDevice(Id, Module, *Run);
      });
  if (MaybeFailure Error = Device && !Opts.SubGroupSize
                               ? writeBuffers(Opts, *Device)
                               : std::nullopt)
    return *Error;
  if (Device)
    std::fputs(Device->Failures.c_str(), stderr);
  if (!Opts.Reference.empty())
    return check(Opts, Module, *Run, Target, std::move(Device));
  if (!Device)
    return Device.failure();
  if (!Opts.SubGroupSize)
    return printBuffers(Opts, *Run, *Device);
  return Report{std::to_string(Target.RequiredSubGroupSize
                                   ? Target.RequiredSubGroupSize
                                   : Device->SubGroupSize) +
                "\n"};
}

static Result<Report> execute(const std::vector<std::string> &Words) {
  Result<Options> Opts = parseOptions(Words);
  if (!Opts)
    return Opts.failure();
  if (Opts->EndWithParent)
    prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (Opts->Help)
    return Report{helpText()};
  if (Opts->Version)
    return Report{"spirv-run " SPIRV_LEGALIZE_VERSION "\n"};
  if (Opts->ListDevices) {
    Result<std::string> List = listDevices(Opts->TimeoutSeconds);
    if (!List)
      return List.failure();
    return Report{*List};
  }
  if (Opts->Module.empty())
    return runOnHostAlone(*Opts);
  Result<Bytes> Module = readFile(Opts->Module);
  if (!Module)
    return Module.failure();
  Result<Kernel> Target =
      findKernel(*Module, Opts->Module, Opts->Kernel, Opts->Specs.size());
  if (!Target)
    return Target.failure();
  return runKernel(*Opts, *Module, *Target);
}

static int fail(ExitStatus Status, const char *Message) {
  std::fprintf(stderr, "spirv-run: error: %s\n", Message);
  return static_cast<int>(Status);
}

int main(int Count, char **Words) {
  // Failed writes become errors, and children's statuses survive whatever the
  // caller had set.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
  std::set_new_handler(
      [] { _exit(fail(ExitStatus::RunFailed, "out of memory")); });

  Result<Report> Outcome = execute({Words + 1, Words + Count});
  if (!Outcome)
    return fail(Outcome.failure().Status, Outcome.failure().Message.c_str());
  if (!writeAll(STDOUT_FILENO, Outcome->Text.data(), Outcome->Text.size()))
    return fail(
        ExitStatus::BadInput,
        (std::string("cannot write the output: ") + std::strerror(errno))
            .c_str());
  return static_cast<int>(Outcome->Status);
}
