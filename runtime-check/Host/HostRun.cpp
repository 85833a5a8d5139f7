#include "Host/HostRun.h"

#include "Host/Input.h"
#include "Host/Translator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"

#include <cstring>

using namespace llvm;

namespace spirv_run {

/// What OpenCL promises for a buffer: the size of a long16.
constexpr uint64_t ArgumentAlignment = 128;

static Parameter describeParameter(const DataLayout &DL,
                                   const llvm::Argument &Given) {
  Type *Ty = Given.hasByValAttr() ? Given.getParamByValType() : Given.getType();
  if (!isRepresentable(Ty))
    return {};
  if (Ty->isPointerTy() && !Given.hasByValAttr())
    return {Ty->getPointerAddressSpace() == LocalAddressSpace
                ? ArgumentKind::Local
                : ArgumentKind::Buffer};
  // The padding after the last scalar is optional.
  size_t End = 0;
  for (const Field &F : fieldsOf(DL, Ty))
    End = F.Offset + divideCeil(F.LaneBits * F.Lanes, 8);
  return {ArgumentKind::Value, End,
          std::max<size_t>(DL.getTypeAllocSize(Ty), sizeOfBits(End * 8))};
}

static size_t subGroupSize(const HostRequest &Request, const Function &Kernel) {
  if (Request.SubGroupSize)
    return Request.SubGroupSize;
  const MDNode *Required = Kernel.getMetadata("intel_reqd_sub_group_size");
  if (Required && Required->getNumOperands())
    if (auto *Size =
            mdconst::dyn_extract_or_null<ConstantInt>(Required->getOperand(0));
        Size && !Size->isZero())
      return Size->getLimitedValue(MaxHostGroupSize);
  return Request.Run.Local[0];
}

using EntryPoint = void (*)(uint8_t *const *Arguments);

/// The JIT is never destroyed, as the process ends after the run.
static Expected<EntryPoint> compile(std::unique_ptr<Module> Code,
                                    std::unique_ptr<LLVMContext> Context,
                                    const std::string &Entry) {
  orc::ThreadSafeModule Owned(std::move(Code), std::move(Context));
  if (Owned.withModuleDo([](Module &M) { return verifyModule(M, &errs()); }))
    return createStringError(inconvertibleErrorCode(),
                             "its host code is not valid");
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  // The baseline processor at -O0: the fewest transformations, and the fastest
  // start.
  orc::JITTargetMachineBuilder Machine{Triple(sys::getProcessTriple())};
  Machine.setCodeGenOptLevel(CodeGenOptLevel::None);
  auto JIT = orc::LLJITBuilder()
                 .setJITTargetMachineBuilder(std::move(Machine))
                 .setPlatformSetUp(orc::setUpInactivePlatform)
                 .create();
  if (!JIT)
    return JIT.takeError();
  if (Error Problem = (*JIT)->addIRModule(std::move(Owned)))
    return Problem;
  Expected<orc::ExecutorAddr> Address = (*JIT)->lookup(Entry);
  if (!Address)
    return Address.takeError();
  BuryPointer(std::move(*JIT));
  return Address->toPtr<EntryPoint>();
}

static Result<Reply> launch(EntryPoint Entry, ArrayRef<Parameter> Parameters,
                            Grid &Items, Memory &Heap) {
  std::vector<uint8_t *> Addresses;
  for (auto [Arg, Wanted] : zip(Items.Run.Arguments, Parameters)) {
    size_t Size = std::max(Arg.Data.size(), Wanted.MaxSize);
    uint8_t *Storage = Addresses.emplace_back(
        Heap.allocate(Size, Align(ArgumentAlignment),
                      "arg " + std::to_string(Addresses.size())));
    copy(Arg.Data, Storage);
    if (Arg.Kind == ArgumentKind::Local)
      Items.BeforeGroup.push_back([=] { std::memset(Storage, 0, Size); });
  }
  if (MaybeFailure Problem =
          Items.run([&] { Entry(nullptr); }, [&] { Entry(Addresses.data()); }))
    return *Problem;
  Reply Outcome;
  Outcome.TrappedItems = Items.TrappedItems;
  Outcome.FirstTrap = Items.FirstTrap;
  Outcome.HasInexact = Items.HasInexact;
  Outcome.HasSharedUpdate = Items.HasSharedUpdate;
  for (auto [Arg, Storage] : zip(Items.Run.Arguments, Addresses))
    Outcome.Buffers.emplace_back(
        Storage,
        Storage + (Arg.Kind == ArgumentKind::Buffer ? Arg.Data.size() : 0));
  return Outcome;
}

static Result<Reply> runKernel(const HostRequest &Request,
                               const Function &Kernel) {
  const Launch &Run = Request.Run;
  const DataLayout &DL = Kernel.getParent()->getDataLayout();
  std::vector<Parameter> Parameters;
  for (const llvm::Argument &Given : Kernel.args())
    Parameters.push_back(describeParameter(DL, Given));
  if (MaybeFailure Problem = checkArguments(Run, Parameters, Request.Path))
    return *Problem;
  if (Run.Local[0] * Run.Local[1] * Run.Local[2] > MaxHostGroupSize)
    return runFailed("the host run's work-groups have at most " +
                     countOf(MaxHostGroupSize, "work-item"));

  Memory Heap(DL);
  Grid Items(Run, subGroupSize(Request, Kernel), Heap);
  Items.Perturbation = Request.Perturbation;
  std::deque<Callback> Callbacks;
  auto Context = std::make_unique<LLVMContext>();
  auto Code = std::make_unique<Module>("host", *Context);
  std::string EntryName;
  {
    // The builder must not outlive the context, which the JIT takes.
    CodeBuilder B(*Code, Callbacks, Items);
    Translator Rebuild(DL, B, Items, Heap);
    EntryName = Rebuild.translateKernel(Kernel)->getName();
    if (!Rebuild.Lacking.empty())
      return badInput(Request.Path + " needs what the host run lacks:\n  " +
                      join(Rebuild.Lacking, "\n  "));
  }
  Expected<EntryPoint> Entry =
      compile(std::move(Code), std::move(Context), EntryName);
  if (!Entry)
    return runFailed("the host run cannot compile " + Request.Path + ": " +
                     toString(Entry.takeError()));
  return launch(*Entry, Parameters, Items, Heap);
}

Result<Reply> runOriginal(HostRequest Request) {
  LLVMContext Context;
  Result<std::unique_ptr<Module>> Original = readModule(Request.Path, Context);
  if (!Original)
    return Original.failure();
  Result<const Function *> Kernel = findKernel(**Original, Request.Run.Kernel);
  if (!Kernel)
    return Kernel.failure();
  Request.Run.Kernel = (*Kernel)->getName();
  return runKernel(Request, **Kernel);
}

} // namespace spirv_run
