# Each folder becomes one module of bitcode, and that a list of bytes which Import/Library/Bitcode.cpp includes.
# A driver optimizes it again, so its loops stay plain. No function of it may become a call of itself.
set(flags --target=x86_64-linux-gnu -fno-math-errno -fno-strict-aliasing -fno-stack-protector -fno-vectorize
  -fno-slp-vectorize -fno-unroll-loops -ffp-contract=off "-I${CMAKE_CURRENT_SOURCE_DIR}")
set(c_flags -ffreestanding -fno-builtin)
set(musl "${SPIRV_LEGALIZE_MUSL}")
# The second macro keeps out musl's header of system calls.
set(musl_flags -nostdinc -D_XOPEN_SOURCE=700 -D_INTERNAL_SYSCALL_H)
foreach(folder arch/x86_64 arch/generic src/include src/internal obj/include include src)
  list(APPEND musl_flags "-isystem${musl}/${folder}")
endforeach()
set(cxx_flags ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
list(TRANSFORM cxx_flags PREPEND -isystem)
list(APPEND cxx_flags -std=c++17 -nostdlibinc "-isystem${CMAKE_CURRENT_BINARY_DIR}")
# For clang-tidy.
string(JOIN "\n" text ${flags} ${c_flags} ${musl_flags})
file(CONFIGURE OUTPUT c-flags.txt CONTENT "@text@\n" @ONLY)
string(JOIN "\n" text ${flags} ${cxx_flags})
file(CONFIGURE OUTPUT cpp-flags.txt CONTENT "@text@\n" @ONLY)

# The sizes of hash tables are those of the host's libstdc++, so that their elements come in the same order.
add_executable(SPIRVLegalizeListPrimes ListPrimes.cpp)
set_target_properties(SPIRVLegalizeListPrimes PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
add_custom_command(OUTPUT Primes.inc DEPENDS SPIRVLegalizeListPrimes COMMAND SPIRVLegalizeListPrimes > Primes.inc)

function(add_runtime_module name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.c ${name}/*.cpp)
  set(modules)
  foreach(source IN LISTS sources ARGN)
    get_filename_component(stem "${source}" NAME_WE)
    set(options ${c_flags} ${musl_flags} -Wall -Wextra)
    set(needed)
    if(source IN_LIST ARGN)
      list(APPEND options -w)
    elseif(source MATCHES "[.]cpp$")
      set(options ${cxx_flags} -Wall -Wextra)
      set(needed Primes.inc)
    endif()
    set(module "${CMAKE_CURRENT_BINARY_DIR}/${name}.${stem}.bc")
    add_custom_command(OUTPUT "${module}" DEPENDS "${source}" ${needed} DEPFILE "${module}.d" VERBATIM
      COMMAND "${SPIRV_LEGALIZE_RUNTIME_CLANG}" ${flags} ${options} -O1 -c -emit-llvm -MD -MF "${module}.d" "${source}"
        -o "${module}")
    list(APPEND modules "${module}")
  endforeach()
  add_custom_command(OUTPUT ${name}.inc DEPENDS ${modules} "${PROJECT_SOURCE_DIR}/cmake/ListBytes.cmake" VERBATIM
    COMMAND llvm-link ${modules} -o ${name}.bc
    COMMAND "${CMAKE_COMMAND}" -DINPUT=${name}.bc -DOUTPUT=${name}.inc -P "${PROJECT_SOURCE_DIR}/cmake/ListBytes.cmake")
endfunction()

# These files of musl read no byte past their data, and need no locale.
set(from_musl
  math/__fpclassifyl math/__math_invalidl math/__polevll math/__signbitl math/logl
  stdlib/atof stdlib/bsearch stdlib/div stdlib/imaxdiv stdlib/ldiv stdlib/lldiv
  string/bcopy string/index string/rindex string/strcasecmp string/strcasestr string/strdup string/strncasecmp
  string/strndup string/strsep string/strtok_r string/swab string/wcscat string/wcschr string/wcscmp string/wcscpy
  string/wcslen string/wcsncmp string/wcsncpy string/wmemchr string/wmemcmp string/wmemcpy string/wmemmove string/wmemset)
foreach(name __cexp cabs cacos cacosh carg casin casinh catan catanh ccos ccosh cexp clog conj cpow cproj csin csinh csqrt
    ctan ctanh)
  list(APPEND from_musl complex/${name} complex/${name}f)
endforeach()
list(TRANSFORM from_musl REPLACE ".+" "${musl}/src/\\0.c")

add_runtime_module(Base)
add_runtime_module(Heap)
add_runtime_module(Hosted ${from_musl})
add_custom_target(SPIRVLegalizeRuntime DEPENDS Base.inc Heap.inc Hosted.inc)
