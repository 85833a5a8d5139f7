# Takes Julia's own IR of a step range's bounds check to a result on the device.
#
#   julia step_range.jl PREFIX     where PREFIX has bin/ and lib/

using InteractiveUtils: code_llvm

const PREFIX = abspath(only(ARGS))
const LIBRARY = joinpath(PREFIX, "lib", "libspirv.so")

"`SPIRVCompileOptions` of spirv-legalize/libspirv.h."
struct Options
    is_64_bit::Cint
    version_major::Cuint
    version_minor::Cuint
    extensions::Cstring
    level::Cint
end

function collect_diagnostic(::Cint, text::Cstring, list::Any)
    push!(list, unsafe_string(text))
    return nothing
end

"LLVM IR, as text or bitcode, to SPIR-V. The call is the one that GPUCompiler makes."
function legalize(ir::Vector{UInt8})
    options = Options(1, 0, 0, C_NULL, 2)
    callback = @cfunction(collect_diagnostic, Cvoid, (Cint, Cstring, Any))
    diagnostics, result, message = String[], Ref{Ptr{Cvoid}}(), Ref{Cstring}()
    status = @ccall LIBRARY.SPIRVCompile(ir::Ptr{UInt8}, length(ir)::Csize_t, options::Ref{Options}, callback::Ptr{Cvoid},
                                         diagnostics::Any, result::Ref{Ptr{Cvoid}}, message::Ref{Cstring})::Cint
    if status != 0
        errors = unsafe_string(message[])
        @ccall LIBRARY.SPIRVDisposeMessage(message[]::Cstring)::Cvoid
        error(errors)
    end
    foreach(text -> println(stderr, text), diagnostics)
    data = @ccall LIBRARY.SPIRVGetBufferStart(result[]::Ptr{Cvoid})::Ptr{UInt8}
    size = @ccall LIBRARY.SPIRVGetBufferSize(result[]::Ptr{Cvoid})::Csize_t
    spirv = copy(unsafe_wrap(Array, data, size))
    @ccall LIBRARY.SPIRVDisposeMemoryBuffer(result[]::Ptr{Cvoid})::Cvoid
    return spirv
end

element(range::StepRange{Int64,Int64}, i::Int32) = checkbounds(Bool, range, i) ? (@inbounds range[i]) : -1

body = sprint(io -> code_llvm(io, element, (StepRange{Int64,Int64}, Int32); debuginfo = :none))
occursin("i128", body) || error("this Julia checks the bounds without i128")
name = match(r"define i64 (@\w+)", body)[1]

# What GPUCompiler would add. The layout says that Julia aligns Int128 to 16 bytes.
ir = """
target datalayout = "e-i64:64-i128:128"
target triple = "spirv64-unknown-unknown"
$body
declare spir_func i64 @_Z13get_global_idj(i32)

define spir_kernel void @index(ptr addrspace(1) %out, ptr byval({i64, i64, i64}) %range) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %from.zero = trunc i64 %id to i32
  %i = add i32 %from.zero, 1
  %element = call i64 $name(ptr %range, i32 signext %i)
  %slot = getelementptr i64, ptr addrspace(1) %out, i64 %id
  store i64 %element, ptr addrspace(1) %slot
  ret void
}
"""

range = 1:2:8
mktemp() do path, io
    write(io, legalize(Vector{UInt8}(ir)))
    close(io)
    fields = "{i64=$(first(range)),i64=$(step(range)),i64=$(last(range))}"
    run(`$(joinpath(PREFIX, "bin", "spirv-run")) $path --global 5 --arg "i64[5]" --arg $fields`)
end
