"""Takes a kernel to SPIR-V by the route that its settings name, and runs it."""

from dataclasses import dataclass
from pathlib import Path

from commands import TIME_LIMIT, Command, Outcome, Tools, first_failure, run
from generator import Kernel
from settings import GROUP_SIZE, ITEMS

RAW, LEGAL, MODULE = "kernel.ll", "legal.bc", "legal.spv"


@dataclass(frozen=True)
class Route:
    kernel: Kernel
    tools: Tools
    folder: Path

    @property
    def source(self) -> str:
        """The IR that the passes get."""
        return "source.ll" if self.preparation() else RAW

    def preparation(self) -> list[str]:
        return ["debugify"] * self.kernel.settings.debug_info + ["default<O2>"] * self.kernel.settings.optimize

    def prepare(self) -> list[Command]:
        (self.folder / RAW).write_text(self.kernel.text() or "")
        (self.folder / "input.bin").write_bytes(self.kernel.input())
        passes = ",".join(self.preparation())
        return [["opt", f"-passes={passes}", "-S", RAW, "-o", self.source]] if passes else []

    def legalize(self) -> Command:
        limbs = f"limb-bits={self.kernel.settings.limb_bits}"
        if not self.kernel.settings.plugin:
            return [self.tools.legalize, self.source, f"--{limbs}", "--emit=bitcode", "-o", LEGAL]
        passes = [f"-load-pass-plugin={self.tools.plugin}", f"-passes=spirv-legalize<{limbs}>", "-verify-each"]
        return [*self.tools.preload, "opt", *passes, self.source, "-o", LEGAL]

    def emit(self) -> list[Command]:
        if not self.kernel.settings.plugin:
            return [[self.tools.legalize, self.source, f"--limb-bits={self.kernel.settings.limb_bits}", "-o", MODULE]]
        return [self.legalize(), ["llc", "-filetype=obj", LEGAL, "-o", MODULE], ["spirv-val", MODULE]]

    def launch(self, reference: str) -> Command:
        sizes = ["--global", str(ITEMS), "--local", str(GROUP_SIZE), "--timeout", str(TIME_LIMIT // 2)]
        # Random bytes in the output show a store that is too wide, even one of zeros.
        buffers = ["--arg", "u8[]=@input.bin", "--arg", f"u8[{self.kernel.output_bytes * ITEMS}]=random"]
        return ["--exact", "--reference", reference, *sizes, *buffers]

    def compare(self) -> Command:
        return [self.tools.run, MODULE, *self.launch(self.source)]

    def compile(self) -> Outcome | None:
        return first_failure([*self.prepare(), *self.emit()], self.folder)

    def check(self) -> Outcome | None:
        """Compares the device with a host run of the IR that the passes got."""
        return first_failure([*self.prepare(), *self.emit(), self.compare()], self.folder)

    def right_on_plain_device(self) -> bool:
        """With pocl's optimizer off."""
        compare = ["env", "POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable", *self.compare()]
        return not first_failure([*self.prepare(), *self.emit(), compare], self.folder)

    def on_host(self, file: str) -> list[str] | None:
        """The buffers after a host run of a file in the folder, or None if it fails."""
        outcome = run([self.tools.run, *self.launch(file)], self.folder)
        return None if outcome.status else [line for line in outcome.output.splitlines() if line.startswith("arg ")]

    def passes_change_result(self) -> bool:
        """Needs no emitter and no device."""
        if first_failure([*self.prepare(), self.legalize()], self.folder):
            return False
        expected = self.on_host(self.source)
        return expected is not None and self.on_host(LEGAL) != expected
