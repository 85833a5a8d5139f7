// Lists what a module asks of a driver. To find the cause of a capability, it
// is removed, and the validator says what then fails.

#include "Emit/Binary.h"
#include "Emit/Emit.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include <map>

using namespace llvm;

namespace spirv_legalize {

/// The instruction that the validator objects to; empty if the module is valid.
static std::string objectionTo(const SpirvModule &Binary) {
  std::string Objection;
  handleAllErrors(validate(Binary.bytes()), [&](const Failure &Rejected) {
    StringRef Quote =
        StringRef(Rejected.Details.Instruction).trim().split('\n').first;
    Objection = Quote.empty()
                    ? StringRef(Rejected.Details.Message).split(": ").second
                    : Quote;
  });
  return Objection;
}

/// The scopes and orders that OpenCL 3.0 makes optional, each with the number
/// of the first instruction that has it.
static MapVector<std::string, size_t, std::map<std::string, unsigned>>
findOptionalSynchronization(const SpirvModule &Binary) {
  MapVector<std::string, size_t, std::map<std::string, unsigned>> Found;
  DenseMap<uint32_t, uint32_t> Numbers;
  for (auto [At, I] : enumerate(Binary.Instructions)) {
    if (I.Opcode == spv::OpConstant || I.Opcode == spv::OpConstantNull)
      Numbers[I.Operands[1]] = I.Opcode == spv::OpConstant ? I.Operands[2] : 0;
    bool IsAtomic = I.isAtomic();
    if (!IsAtomic && I.Opcode != spv::OpMemoryBarrier &&
        I.Opcode != spv::OpControlBarrier)
      continue;
    bool HasNoResult =
        I.Opcode == spv::OpAtomicStore || I.Opcode == spv::OpAtomicFlagClear;
    size_t First = I.Opcode == spv::OpMemoryBarrier ? 0
                   : !IsAtomic || HasNoResult       ? 1
                                                    : 3;
    auto Scope = Numbers.find(I.Operands[First]);
    uint32_t Order = Numbers.lookup(I.Operands[First + 1]);
    auto Add = [&, At = At](StringRef What) {
      Found.insert({((IsAtomic ? "atomic " : "fence ") + What).str(), At});
    };
    if (Scope != Numbers.end() && Scope->second <= spv::ScopeDevice)
      Add(Scope->second == spv::ScopeDevice ? "scope device"
                                            : "scope all_devices");
    if (Scope != Numbers.end() && Scope->second == spv::ScopeInvocation)
      Add("scope work_item");
    // Every device has a barrier of this order, and fences that acquire and
    // release.
    if ((Order & spv::MemorySemanticsSequentiallyConsistentMask) &&
        I.Opcode != spv::OpControlBarrier)
      Add("order seq_cst");
    else if (IsAtomic && (Order & (spv::MemorySemanticsAcquireMask |
                                   spv::MemorySemanticsReleaseMask |
                                   spv::MemorySemanticsAcquireReleaseMask)))
      Add("order acq_rel");
  }
  return Found;
}

Expected<std::string> describeRequirements(StringRef Spirv,
                                           const Expectations &Wanted) {
  Expected<SpirvModule> Binary = parseModule(Spirv);
  Expected<std::string> Assembly =
      Binary ? disassemble(Spirv) : Binary.takeError();
  if (!Assembly)
    return Assembly;
  std::string Text;
  auto Add = [&](const Twine &What, StringRef Cause, StringRef Otherwise) {
    Text += (What + ": " + (Cause.empty() ? Otherwise : Cause) + "\n").str();
  };
  SpirvModule Older = *Binary;
  Older.MinorVersion -= Older.MinorVersion > 0;
  Add("version 1." + Twine(Binary->MinorVersion), objectionTo(Older),
      Binary->MinorVersion ? "only the header says so" : "the first");

  // These instructions come first, and the disassembly has their names.
  StringRef Lines = StringRef(*Assembly).substr(Assembly->find("OpCapability"));
  for (auto [At, I] : enumerate(Binary->Instructions)) {
    if (I.Opcode == spv::OpCapability || I.Opcode == spv::OpExtension) {
      SpirvModule Without = *Binary;
      Without.Instructions.erase(Without.Instructions.begin() + At);
      Add((I.Opcode == spv::OpCapability ? "capability " : "extension ") +
              Lines.split('\n').first.rsplit(' ').second.trim('"'),
          objectionTo(Without), "the emitter declares it");
      Lines = Lines.split('\n').second;
    } else if (I.isImport() && !I.textAt(2).starts_with("__spirv_BuiltIn")) {
      std::string Caller = Wanted.Callers.lookup(I.textAt(2));
      Add("import " + demangle(I.textAt(2).str()),
          Caller.empty() ? "" : "used in '" + Caller + "'", "only declared");
    }
  }
  SmallVector<StringRef> Listing;
  for (StringRef Line : split(*Assembly, '\n'))
    if (Line.ltrim().starts_with("Op") || Line.ltrim().starts_with("%"))
      Listing.push_back(Line.trim());
  for (const auto &[What, At] : findOptionalSynchronization(*Binary))
    Add(What, Listing.size() == Binary->Instructions.size() ? Listing[At] : "",
        "an instruction has it");
  if (!Wanted.ExactDivider.empty())
    Add("build option -cl-fp32-correctly-rounded-divide-sqrt",
        "a float division or square root in '" + Wanted.ExactDivider +
            "' has no !fpmath",
        "");
  if (!Wanted.BeyondMesa.empty())
    Add("a driver other than Mesa, or else --driver=mesa", Wanted.BeyondMesa,
        "");
  return Text + Wanted.Arguments;
}

} // namespace spirv_legalize
