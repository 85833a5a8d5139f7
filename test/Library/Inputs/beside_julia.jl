# julia --threads=4 beside_julia.jl PREFIX
#
# Calls libspirv.so from many tasks, in a process that also holds Julia's LLVM and pocl's.

using Test

include(joinpath(@__DIR__, "..", "..", "..", "examples", "julia", "step_range.jl"))

# Listing the platforms loads pocl, and its LLVM with it.
platforms = Ref{Cuint}(0)
const LOADER = joinpath(ENV["OCL_ICD_VENDORS"], "..", "..", "..", "lib", "libOpenCL.so.1")
@ccall LOADER.clGetPlatformIDs(0::Cuint, C_NULL::Ptr{Cvoid}, platforms::Ref{Cuint})::Cint

with_width(bits) = Vector{UInt8}(replace(ir, "i128 " => "i$bits ", "i128\n" => "i$bits\n", "@index" => "@index$bits"))
by_tool(text) = read(pipeline(`$(joinpath(PREFIX, "bin", "spirv-legalize")) - -o -`; stdin = IOBuffer(text)))

@testset "libspirv.so" begin
    @test platforms[] > 0
    widths = 129:160
    wanted = by_tool.(with_width.(widths))
    @test allunique(wanted)
    # A refusal calls back into Julia, while collections run and other threads wait for their turn.
    tasks = map(widths) do bits
        Threads.@spawn begin
            refusal = try legalize(with_width(5000)) catch cause cause.msg end
            GC.gc(false)
            (refusal, legalize(with_width(bits)))
        end
    end
    results = fetch.(tasks)
    @test all(contains("the width of i5000 is above the limit"), first.(results))
    @test last.(results) == wanted
end
