// Feeds the --arg parser any text. What it accepts must print, and parse again
// to the same values.

#include "Launch/ArgumentParser.h"

#include <cstdlib>

using namespace spirv_run;

constexpr size_t MaxBytes = 1 << 11;

static Result<Argument> parse(std::string_view Spec) {
  // A file holds its own name, so the disk is never read.
  auto ReadFile = [](const std::string &Path) -> Result<Bytes> {
    if (Path.size() > MaxBytes)
      return badInput("too large");
    return Bytes(Path.begin(), Path.end());
  };
  return parseArgument(Spec, {std::mt19937_64(), ReadFile, MaxBytes});
}

static void require(bool Holds) {
  if (!Holds)
    std::abort();
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  Result<Argument> Arg = parse({reinterpret_cast<const char *>(Data), Size});
  if (!Arg)
    return 0;
  require(!Arg->Data.empty() && Arg->Data.size() <= MaxBytes);
  if (Arg->Kind == ArgumentKind::Local)
    return 0;

  const ValueType &Type = Arg->Type;
  require(Arg->Data.size() % Type.Size == 0);
  std::string Spec = Type.name() + "[]";
  for (size_t At = 0; At < Arg->Data.size(); At += Type.Size)
    Spec += (At ? "," : "=") + Type.format(&Arg->Data[At]);
  Result<Argument> Again = parse(Spec);
  require(Again && Again->Data.size() == Arg->Data.size());
  for (size_t At = 0; At < Arg->Data.size(); At += Type.Size)
    require(Type.equal(&Arg->Data[At], &Again->Data[At]));
  return 0;
}
