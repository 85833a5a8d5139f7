#include "Import/RuntimeNames.h"
#include "Kernel/Builtins.h"
#include "Kernel/Replace.h"
#include "Support/Functions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace spirv_legalize {

/// A name in the list that ends in `*` stands for all that start so.
static bool isNamedIn(const Function &F, StringRef List) {
  return any_of(split(List, ' '), [&](StringRef Entry) {
    return Entry.consume_back("*") ? F.getName().starts_with(Entry)
                                   : F.getName() == Entry;
  });
}

static bool declares(const Function &F, StringRef List) {
  return F.isDeclaration() && isNamedIn(F, List);
}

/// The namespaces of C++'s library are reserved for it.
bool isInStandardLibrary(const Function &F) {
  return isNamedIn(F, "_ZSt* _ZNS* _ZNKS* _ZN9__gnu_cxx* _ZNK9__gnu_cxx*");
}

StringRef withoutRustHash(StringRef Demangled) {
  constexpr size_t HashDigits = 16;
  auto [Path, Hash] = Demangled.rsplit("::h");
  return Hash.size() == HashDigits && all_of(Hash, isHexDigit) ? Path
                                                               : Demangled;
}

/// Rust has two manglings. The older one is C++'s nested name with no parameter
/// types after it, which no function of C++ has.
bool isInRustLibrary(const Function &F) {
  static const Regex InLibrary(
      "^(_ZN|_R(Nv|Nt|I)+C(s[0-9A-Za-z]*_)?)(4core|5alloc|3std)");
  StringRef Rest = F.getName();
  if (!InLibrary.match(Rest) || !Rest.consume_front("_ZN"))
    return InLibrary.match(Rest);
  for (size_t Length = 0; !Rest.consumeInteger(10, Length);)
    Rest = Rest.substr(Length);
  return Rest == "E" || Rest.starts_with("E.");
}

bool isInRustStd(const Function &F) {
  static const Regex InStd("^(_ZN|_R(Nv|Nt|I)+C(s[0-9A-Za-z]*_)?)3std");
  return isInRustLibrary(F) && InStd.match(F.getName());
}

Function *findPanicHandler(Module &M) {
  for (Function &F : M)
    if (!F.isDeclaration() &&
        (F.getName() == "rust_begin_unwind" ||
         F.getName().ends_with("___rustc17rust_begin_unwind")))
      return &F;
  return nullptr;
}

bool isForeign(const Function &F) {
  static const TargetLibraryInfoImpl OfC(Triple("x86_64-linux-gnu"));
  LibFunc Known;
  return !isProvided(F) && !OfC.getLibFunc(F.getName(), Known) &&
         !F.getName().starts_with("__") &&
         !F.getName().starts_with("legalize") && !isInStandardLibrary(F) &&
         !isInRustLibrary(F);
}

bool isFromJulia(const Module &M) {
  return M.getNamedMetadata("julia.kernel") ||
         M.getModuleFlag("julia.debug_level") ||
         any_of(M, [](const Function &F) {
           return F.hasFnAttribute("julia.fsig");
         });
}

/// Link-time optimization may have brought in its body.
bool isRustPanic(const Function &F) {
  return F.doesNotReturn() && F.getReturnType()->isVoidTy() &&
         (F.isDeclaration() || F.hasFnAttribute(Attribute::Cold)) &&
         isInRustLibrary(F);
}

bool isThrow(const Function &F) {
  return declares(
             F, "__cxa_throw __cxa_rethrow __cxa_bad_cast __cxa_bad_typeid "
                "__cxa_throw_bad_array_new_length _ZSt17rethrow_exception*") ||
         (F.isDeclaration() && isInStandardLibrary(F) &&
          F.getName().contains("__throw_")) ||
         isRustPanic(F);
}

bool isPanic(const Function &F) {
  return isThrow(F) ||
         declares(F,
                  "abort exit _exit _Exit quick_exit __assert __assert_fail "
                  "__assert_perror_fail "
                  "__assert_rtn __assert_func _assert _wassert __assertfail "
                  "__chk_fail __stack_chk_fail "
                  "__cxa_pure_virtual __cxa_deleted_virtual "
                  "__cxa_call_unexpected __cxa_call_terminate "
                  "_Unwind_Resume _ZSt9terminatev _ZSt21__glibcxx_assert_fail* "
                  "_ZNSt3__122__libcpp_verbose_abort* rust_begin_unwind") ||
         (F.isDeclaration() &&
          F.getName().ends_with("___rustc17rust_begin_unwind"));
}

bool isAllocation(const Function &F) {
  return declares(F, "malloc calloc realloc reallocarray aligned_alloc "
                     "posix_memalign memalign valloc _Znw* _Zna*") ||
         (F.isDeclaration() && (F.getName().contains("__rust_alloc") ||
                                F.getName().contains("__rust_realloc")));
}

bool isDeallocation(const Function &F) {
  return (declares(F, "free _Zdl* _Zda*") ||
          (F.isDeclaration() && F.getName().ends_with("__rust_dealloc"))) &&
         F.getReturnType()->isVoidTy();
}

bool isFileOutput(const Function &F) {
  return declares(F, "fprintf vfprintf __fprintf_chk __vfprintf_chk fputs "
                     "fputc putc fwrite fflush perror");
}

bool allocatesException(const Value &V) {
  const auto *Call = dyn_cast<CallBase>(&V);
  return Call && Call->getCalledFunction() &&
         declares(*Call->getCalledFunction(), "__cxa_allocate_exception");
}

bool isErrorStream(const Value &V) {
  return isa<GlobalVariable>(V) &&
         is_contained({"stderr", "__stderrp", "_ZSt4cerr"}, V.getName());
}

/// The parts of C++'s library that only make a message. Each owns its memory,
/// so it writes to nothing but its objects and its other arguments.
static bool makesMessage(const Function &F) {
  static const Regex Part(
      "^std::(__cxx11::|__1::)?((basic_(string|ostream|ios|o?stringstream|"
      "stringbuf|streambuf)<char[,>]|(allocator|ctype|char_traits)<char>|"
      "(string|ostream|ios_base|locale|exception|bad_alloc|invalid_argument|"
      "out_of_range|(logic|domain|length|runtime|range|overflow|underflow)_"
      "error)::)|"
      "(operator[+]|operator<<|to_string|endl|flush|__ostream_insert)($|[<[])"
      ")");
  // The demangler's tree points into this string.
  const std::string Mangled = F.getName().str();
  ItaniumPartialDemangler Parts;
  if (!isInStandardLibrary(F) || Parts.partialDemangle(Mangled.c_str()))
    return false;
  std::unique_ptr<char, decltype(&std::free)> Name(
      Parts.getFunctionName(nullptr, nullptr), std::free);
  if (!Name || !Part.match(Name.get()))
    return false;
  // A template may call the user's own code.
  FunctionSet Reached;
  Reached.insert(const_cast<Function *>(&F));
  addCallees(Reached);
  return all_of(Reached, [](Function *Next) {
    return Next->isDeclaration() || isInStandardLibrary(*Next) ||
           isNamedIn(*Next, "__clang_call_terminate _ZZNS* _Znw*");
  });
}

/// Whether no parameter, but the stream of an `operator<<`, lets F write.
static bool takesOnlyConstants(const Function &F) {
  std::string Text = demangle(F.getName().str());
  StringRef Parameters = StringRef(Text).substr(Text.find('('));
  return Parameters.count('*') + Parameters.count('&') ==
         Parameters.count("const*") + Parameters.count("const&") +
             Parameters.starts_with("(std::basic_ostream<");
}

static bool isTransient(Value &Object) {
  if (auto *Variable = dyn_cast<GlobalVariable>(&Object))
    return Variable->isConstant() || isErrorStream(Object);
  // A function is passed as a manipulator of a stream, such as `std::endl`.
  auto *Call = dyn_cast<CallBase>(&Object);
  Function *F = Call ? Call->getCalledFunction() : dyn_cast<Function>(&Object);
  return F && (allocatesException(Object) || isAllocation(*F) ||
               declares(*F, "__cxa_begin_catch") ||
               (makesMessage(*F) && (!Call || Call->arg_empty() ||
                                     isa<AllocaInst>(Call->getArgOperand(0)) ||
                                     isTransient(*Call->getArgOperand(0)))));
}

static std::optional<LastingEffects::Pointers> writesOf(CallBase &Call) {
  Function *F = Call.getCalledFunction();
  if (!F)
    return std::nullopt;
  if (isTrap(Call) || isPanic(*F) || isFileOutput(*F) || isAllocation(*F) ||
      isDeallocation(*F) ||
      declares(*F, "__cxa_allocate_exception __cxa_free_exception "
                   "__cxa_begin_catch __cxa_end_catch __cxa_get_exception_ptr"))
    return LastingEffects::Pointers();
  // Rust builds the arguments of a panic in a result on the stack.
  bool FillsResult = F->isDeclaration() && Call.hasStructRetAttr() &&
                     isInRustLibrary(*F) && F->getName().contains("4core3fmt");
  if (!FillsResult && !makesMessage(*F))
    return std::nullopt;
  LastingEffects::Pointers Written(Call.args());
  if (FillsResult || takesOnlyConstants(*F))
    Written.truncate(std::min<size_t>(Written.size(), 1));
  return Written;
}

LastingEffects effectsBesideFailure(function_ref<bool(Value &)> IsOwn) {
  return LastingEffects({[IsOwn](Value &Object) {
                           return isTransient(Object) ||
                                  (IsOwn && IsOwn(Object));
                         },
                         writesOf});
}

Verdict refusalOfRuntime(const Function &F) {
  auto Needs = [&](StringRef What, StringRef Hint) {
    return Refusal{"'" + demangle(F.getName().str()) + "' needs " + What.str() +
                       ", which no device has",
                   Hint.str()};
  };
  if (declares(F, "mmap sbrk"))
    return Needs("an operating system", "use malloc, or a buffer");
  if (isFileOutput(F) ||
      declares(F, "fopen fopen64 fdopen freopen fclose fread fgets fgetc getc "
                  "getchar fseek ftell scanf fscanf "
                  "__isoc99_scanf __isoc99_fscanf __isoc23_scanf "
                  "__isoc23_fscanf open open64 close read write "
                  "_ZNSo* _ZNSi* _ZSt16__ostream_insert* "
                  "_ZStlsISt11char_traits* _ZNSt13basic_filebuf* "
                  "_ZNSt14basic_ifstream* _ZNSt14basic_ofstream*"))
    return Needs("files", "use printf, or a buffer");
  if (declares(F, "pthread_* thrd_* mtx_* cnd_* _ZNSt6thread* __kmpc_*"))
    return Needs("threads", "use work-items and atomics");
  if (declares(F, "__dynamic_cast"))
    return Needs("C++'s runtime", "use a virtual function or static_cast");
  return std::nullopt;
}

} // namespace spirv_legalize
