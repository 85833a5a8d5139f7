// Each step as a pass of LLVM's pass manager.

#include "spirv-legalize/Passes.h"
#include "Kernel/Device.h"
#include "Parameters.h"
#include "Pipeline.h"
#include "Support/Compat.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace spirv_legalize {

constexpr StringLiteral PassName = "spirv-legalize";
/// Room for the pipeline; see StepPass.
constexpr size_t MaxSteps = 176;

static StringRef passNameOf(const Step &Named) {
  static const SmallVector<std::string> Names(
      map_range(pipeline(),
                [](const Step &S) { return (PassName + "-" + S.Name).str(); }));
  return Names[&Named - pipeline().begin()];
}

namespace {

/// What the passes that one name adds share. The job lives from the first of
/// them to the last.
class StepSequence {
public:
  StepSequence(ArrayRef<const Step *> Steps, Options Opts)
      : Steps(Steps), Opts(std::move(Opts)) {}

  PreservedAnalyses run(Module &M, const Step &Next);

  const SmallVector<const Step *> Steps;
  const Options Opts;

private:
  std::optional<Job> Current;
};

/// The pass manager takes a pass's name from its type, so each place in the
/// pipeline has a type of its own.
template <size_t Index> struct StepPass : PassInfoMixin<StepPass<Index>> {
  explicit StepPass(std::shared_ptr<StepSequence> Sequence)
      : Sequence(std::move(Sequence)) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    return Sequence->run(M, pipeline()[Index]);
  }
  void printPipeline(raw_ostream &OS, function_ref<StringRef(StringRef)>) {
    OS << name() << printParameters(Sequence->Opts);
  }
  static StringRef name() { return passNameOf(pipeline()[Index]); }
  static bool isRequired() { return true; }

  std::shared_ptr<StepSequence> Sequence;
};

} // namespace

PreservedAnalyses StepSequence::run(Module &M, const Step &Next) {
  Triple Target = compat::tripleOf(M);
  if (!Target.str().empty() && !isOpenCLTarget(Target))
    return PreservedAnalyses::all();
  if (&Next == Steps.front())
    Current.emplace(M, Opts);
  // Alone, the clean-up cannot know what other passes changed.
  if (Steps.size() == 1 && Next.Name == "clean-up")
    for (Function &F : M)
      Current->markChanged(F);
  runStep(*Current, Next);
  bool Changed = Current->hasChanged();
  if (&Next == Steps.back()) {
    Current->Diags.reportToContext();
    Current.reset();
  }
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

template <size_t... Indices>
static void addSteps(ModulePassManager &Manager, ArrayRef<const Step *> Steps,
                     const Options &Opts, std::index_sequence<Indices...>) {
  using Adder =
      void (*)(ModulePassManager &, const std::shared_ptr<StepSequence> &);
  static constexpr Adder Adders[] = {
      [](ModulePassManager &To, const std::shared_ptr<StepSequence> &Sequence) {
        To.addPass(StepPass<Indices>(Sequence));
      }...};
  assert(pipeline().size() <= MaxSteps && "raise MaxSteps");
  auto Sequence = std::make_shared<StepSequence>(Steps, Opts);
  for (const Step *Next : Steps)
    Adders[Next - pipeline().begin()](Manager, Sequence);
}

void addLegalizePipeline(ModulePassManager &Manager, const Options &Opts) {
  addSteps(Manager, to_vector(make_pointer_range(pipeline())), Opts,
           std::make_index_sequence<MaxSteps>());
}

static bool addPassNamed(StringRef Text, ModulePassManager &Manager,
                         ArrayRef<PassBuilder::PipelineElement>) {
  auto [Name, Parameters] = Text.split('<');
  if ((Name != Text && !Parameters.consume_back(">")) ||
      !Name.consume_front(PassName))
    return false;
  SmallVector<const Step *> Steps;
  if (Name.empty())
    append_range(Steps, make_pointer_range(pipeline()));
  else if (const Step *Named =
               Name.consume_front("-") ? stepNamed(Name) : nullptr)
    Steps = {Named};
  if (Steps.empty())
    return false;
  Expected<Options> Opts = parseParameters(Parameters);
  if (!Opts) {
    errs() << PassName << ": " << toString(Opts.takeError()) << '\n';
    return false;
  }
  addSteps(Manager, Steps, *Opts, std::make_index_sequence<MaxSteps>());
  return true;
}

void registerPassNames(PassBuilder &Builder) {
  Builder.registerPipelineParsingCallback(addPassNamed);
  // -print-after and its kin look passes up here.
  if (PassInstrumentationCallbacks *Callbacks =
          Builder.getPassInstrumentationCallbacks())
    for (const Step &Next : pipeline())
      Callbacks->addClassToPassName(passNameOf(Next), passNameOf(Next));
}

} // namespace spirv_legalize
