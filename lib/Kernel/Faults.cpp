#include "Kernel/Faults.h"
#include "Support/Problem.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace spirv_legalize {

static constexpr FaultVersions seenIn(StringLiteral Version) {
  return {Version};
}

static constexpr FaultVersions onlyInLLVM(unsigned First, unsigned Last) {
  return {"", First, Last};
}

ArrayRef<FaultInfo> faults() {
  static constexpr FaultInfo Table[] = {
#define FAULT(Id, Name, Owner, Kind, Versions, Symptom)                        \
  {Name, FaultOwner::Owner, FaultKind::Kind, Versions, Symptom},
#include "Kernel/Faults.def"
  };
  return Table;
}

std::string describeFaults() {
  static constexpr StringLiteral Owners[] = {
      "back end", "llc",      "translator", "pocl",
      "Mesa",     "llvmpipe", "Intel GPU",  "Intel CPU"};
  static constexpr StringLiteral Kinds[] = {"wrong value", "stop",
                                            "costly stop"};
  SmallVector<FaultInfo> Sorted(faults());
  sort(Sorted, [](const FaultInfo &L, const FaultInfo &R) {
    return std::tie(L.Owner, L.Name) < std::tie(R.Owner, R.Name);
  });
  std::string Text = "| workaround | owner | kind | version | fault |\n| --- | "
                     "--- | --- | --- | --- |\n";
  for (const FaultInfo &Row : Sorted) {
    auto [Seen, First, Last] = Row.Versions;
    std::string Versions =
        !First ? Seen.str()
               : "only " + utostr(First) +
                     (First == Last ? "" : " to " + utostr(Last));
    Text += formatv("| {0} | {1} | {2} | {3} | {4} |\n", Row.Name,
                    Owners[size_t(Row.Owner)], Kinds[size_t(Row.Kind)],
                    Versions, Row.Symptom);
  }
  return Text;
}

Error addDrivers(std::vector<Driver> &Drivers, StringRef List) {
  for (StringRef Name : split(List, ',')) {
    const auto *Found = find(DriverNames, Name);
    if (Found == std::end(DriverNames))
      return makeError(
          "driver takes " +
          join(std::begin(DriverNames), std::end(DriverNames), "|") +
          ", not '" + Name + "'");
    Drivers.push_back(Driver(Found - DriverNames));
  }
  return Error::success();
}

Error disableWorkarounds(Options &Opts, StringRef List) {
  for (StringRef Name : split(List, ',')) {
    if (none_of(faults(),
                [&](const FaultInfo &Row) { return Row.Name == Name; }))
      return makeError("no workaround is named '" + Name +
                       "'; spirv-legalize --list-workarounds names them");
    Opts.DisabledWorkarounds.push_back(Name.str());
  }
  return Error::success();
}

Error addAddressSpace(Options &Opts, StringRef Text) {
  auto [Number, Name] = Text.split(':');
  unsigned Space = 0;
  if (Number.getAsInteger(10, Space) || !Space || !isUInt<24>(Space) ||
      !is_contained(SpaceNames, Name))
    return makeError("address-space takes a number above 0, a colon, and "
                     "private, global, constant, local or generic, not '" +
                     Text + "'");
  Opts.AddressSpaces[Space] = find(SpaceNames, Name) - SpaceNames;
  return Error::success();
}

} // namespace spirv_legalize
