#include "Cpu/Runtime.h"
#include "llvm/ADT/StringExtras.h"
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

bool isInStandardLibrary(const Function &F) {
  return isNamedIn(F, "_ZSt* _ZNS* _ZNKS* _ZN9__gnu_cxx* _ZNK9__gnu_cxx*");
}

/// Rust has two manglings. A body that link-time optimization brought in only
/// formats a message for the handler.
static bool isRustPanic(const Function &F) {
  static const Regex InLibrary(
      "^(_ZN|_R(Nv|Nt|I)+C(s[0-9A-Za-z]*_)?)(4core|5alloc|3std)");
  return F.doesNotReturn() && F.getReturnType()->isVoidTy() &&
         InLibrary.match(F.getName()) &&
         (F.isDeclaration() || F.hasFnAttribute(Attribute::Cold));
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
                  "_ZNSt3__122__libcpp_verbose_abort* rust_begin_unwind");
}

bool isAllocation(const Function &F) {
  return declares(F, "malloc calloc realloc reallocarray aligned_alloc "
                     "posix_memalign memalign valloc strdup "
                     "strndup mmap sbrk _Znw* _Zna*") ||
         (F.isDeclaration() && (F.getName().contains("__rust_alloc") ||
                                F.getName().contains("__rust_realloc")));
}

bool isDeallocation(const Function &F) {
  return declares(F, "free _Zdl* _Zda*") && F.getReturnType()->isVoidTy();
}

bool isFileOutput(const Function &F) {
  return declares(F, "fprintf vfprintf __fprintf_chk __vfprintf_chk fputs "
                     "fputc putc fwrite fflush perror");
}

Verdict refusalOfRuntime(const Function &F) {
  auto Needs = [&](StringRef What, StringRef Hint) {
    return Refusal{"'" + demangle(F.getName().str()) + "' needs " + What.str() +
                       ", which no device has",
                   Hint.str()};
  };
  if (isAllocation(F))
    return Needs("a heap", "use an array on the stack, or a buffer");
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
  if (declares(F, "__cxa_guard_acquire"))
    return Needs("threads, to lock a static variable while it is constructed",
                 "make the variable constexpr, or not static");
  if (declares(F, "__dynamic_cast"))
    return Needs("C++'s runtime", "use a virtual function or static_cast");
  return std::nullopt;
}

} // namespace spirv_legalize
