"""Prints the benchmarks as Markdown tables. Every time is a ratio of two from the same run."""

import argparse
import statistics
import tempfile
from collections.abc import Mapping
from pathlib import Path

import chart
import compile_time
import floats
import gpu
import in_process
import ordinary
import run_time
import windows
from opencl import Device


def print_table(title: str, rows: Mapping[str, Mapping[str, float]], style: str) -> None:
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    print("|", " | ".join([title, *columns]), "|")
    print("| --- |" + " ---: |" * len(columns))
    for label, row in rows.items():
        print("|", " | ".join([label, *(format(row[name], style) if name in row else "" for name in columns)]), "|")
    print(flush=True)


def with_means(rows: dict[str, dict[str, float]]) -> dict[str, dict[str, float]]:
    forms = dict.fromkeys(form for row in rows.values() for form in row)
    means = {form: statistics.geometric_mean(row[form] for row in rows.values() if form in row) for form in forms}
    return {**rows, "geometric mean": means}


def report_run_time(chart_file: Path | None) -> None:
    device = Device()
    print(f"Device: {device.name}\n", flush=True)
    results = run_time.measure_all(device)
    ratios = {result.kernel: result.ratios for result in results}
    print_table("time / native", with_means(ratios), ".2f")
    print_table("SPIR-V instructions", {result.kernel: result.sizes for result in results}, "d")
    if chart_file:
        chart_file.write_text(chart.draw(ratios, (run_time.LEGALIZED, run_time.BY_HAND)))


def report_compile_time(plugin: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        rows = {name: compile_time.measure(shape, Path(folder), plugin) for name, shape in compile_time.SHAPES.items()}
    print_table("shape", rows, ".2f")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parts = ("ordinary", "checks", "gpu", "run-time", "floats", "compile-time", "in-process", "windows")
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--chart", type=Path, metavar="FILE.svg", help="also draw the run times")
    parser.add_argument("--plugin", type=Path, required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()
    build = options.plugin.parents[1]
    if options.only in (None, "ordinary"):
        print_table("kernel", with_means(ordinary.measure_all(Device())), ".2f")
    if options.only in (None, "checks"):
        print_table("checked kernel", with_means(ordinary.measure_all(Device(), is_checked=True)), ".2f")
    if options.only in (None, "gpu"):
        rows = gpu.measure_all(build)
        narrow = {"index": rows.pop("index")}
        print_table("instructions / by hand", with_means(rows), ".2f")
        print_table("64 bits / 32 bits", narrow, ".2f")
    if options.only in (None, "run-time"):
        report_run_time(options.chart)
    if options.only in (None, "floats"):
        print_table("fp128", floats.measure_all(Device()), ".2f")
    if options.only in (None, "compile-time"):
        report_compile_time(options.plugin)
    if options.only in (None, "in-process"):
        with tempfile.TemporaryDirectory() as folder:
            row = in_process.measure(Path(folder), options.plugin.with_name("libspirv.so"))
        print_table("CPU time / `llc`", {"a small Julia kernel": row}, ".2f")
    if options.only in (None, "windows"):
        print_table("instructions", with_means(windows.measure_all(build)), ".2f")


main()
