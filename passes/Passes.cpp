#include "spirv-legalize/Passes.h"
#include "Pipeline.h"
#include "Support/Compat.h"
#include "Target/Device.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

constexpr StringLiteral PassName = "spirv-legalize";

class StepsPass : public PassInfoMixin<StepsPass> {
public:
  StepsPass(ArrayRef<Step> Steps, Options Opts)
      : Steps(Steps), Opts(std::move(Opts)) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    Triple Target = compat::tripleOf(M);
    if (!Target.str().empty() && !isOpenCLTarget(Target))
      return PreservedAnalyses::all();
    Job J(M, Opts);
    // Alone, the clean-up cannot know what other passes changed.
    if (Steps.size() == 1 && Steps[0].Name == "clean-up")
      for (Function &F : M)
        J.markChanged(F);
    runSteps(J, Steps);
    J.Diags.reportToContext();
    return J.changed() ? PreservedAnalyses::none() : PreservedAnalyses::all();
  }

  static StringRef name() { return PassName; }
  static bool isRequired() { return true; }

private:
  ArrayRef<Step> Steps;
  Options Opts;
};

} // namespace

void addLegalizePipeline(ModulePassManager &Manager, const Options &Opts) {
  Manager.addPass(StepsPass(pipeline(), Opts));
}

static bool parseParameter(StringRef Text, Options &Opts) {
  if (Text.consume_front("limb-bits="))
    return !Text.getAsInteger(10, Opts.LimbBits) &&
           is_contained({8U, 16U, 32U, 64U}, Opts.LimbBits);
  if (Text.consume_front("ext=")) {
    Text.consume_front("+");
    Opts.Extensions.push_back(Text.str());
  } else if (Text == "emitter=backend") {
    Opts.TargetEmitter = Emitter::Backend;
  } else if (Text == "emitter=translator") {
    Opts.TargetEmitter = Emitter::Translator;
  } else if (Text == "keep-traps") {
    Opts.KeepTraps = true;
  } else {
    return Text == "emitter=any";
  }
  return true;
}

static ArrayRef<Step> stepsNamed(StringRef Name) {
  if (Name == PassName)
    return pipeline();
  if (Name.consume_front(PassName) && Name.consume_front("-"))
    for (const Step &Candidate : pipeline())
      if (Candidate.Name == Name)
        return Candidate;
  return {};
}

static bool addPassNamed(StringRef Text, ModulePassManager &Manager,
                         ArrayRef<PassBuilder::PipelineElement>) {
  auto [Name, Parameters] = Text.split('<');
  ArrayRef<Step> Steps = stepsNamed(Name);
  if (Steps.empty() || (Name != Text && !Parameters.consume_back(">")))
    return false;
  Options Opts;
  for (StringRef Parameter : split(Parameters, ';'))
    if (!Parameter.empty() && !parseParameter(Parameter, Opts)) {
      errs() << PassName << ": unknown parameter '" << Parameter
             << "'; there are limb-bits=64|32, emitter=any|backend|translator, "
                "ext=NAME and keep-traps\n";
      return false;
    }
  Manager.addPass(StepsPass(Steps, Opts));
  return true;
}

void registerPassNames(PassBuilder &Builder) {
  Builder.registerPipelineParsingCallback(addPassNamed);
}

} // namespace spirv_legalize
