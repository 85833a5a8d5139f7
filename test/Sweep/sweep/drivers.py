"""Where a driver differs from pocl in ways that OpenCL allows, or that docs/workarounds.md lists as remaining."""

import dataclasses
import re

NEEDS_DOUBLE_FMA = (
    r"a?(sin|cos|tan)|exp(2|10|m1)?\b|log(2|10|1p)?\b|pow|root|cbrt|erf|[lt]gamma|remainder|remquo|hypot"
)
# These fail to build, or end the process, also when the driver compiles them from OpenCL C.
LACKING = {
    "mesa": re.compile(rf"(?=.*\b(half_)?(sin|cos|tan|sincos|tgamma|remquo)\b)|(?=.*\bfma\b)(?=.*(float|half))"
                       rf"|(?=.*double)(?=.*\b({NEEDS_DOUBLE_FMA}))|(?=.*_pipe)"),
}  # fmt: skip
# These do not report CL_FP_DENORM, so they may take a denormal float for zero.
FLUSHING = ["mesa"]
# OpenCL bounds the error of these by up to 16 units in the last place, so two libraries may differ by twice that.
INEXACT = re.compile(
    r"\b(a?(sin|cos|tan)\w*|exp\w*|log(2|10|1p)?|pow\w*|rootn|r?sqrt|"
    r"cbrt|erfc?|tgamma|hypot|degrees|radians|length)\("
)
# OpenCL gives these no bound in units of the last place.
UNBOUNDED = re.compile(r"\b((native|half|fast)_\w+|lgamma\w*|mad|mix|smoothstep|dot|cross|distance|normalize|nan)\(")
# The suite `groups` has a model of these, and launches each in the dimensions that it names.
BY_GROUP = re.compile(r"sub_group|work_group_broadcast\(.*,.*,")


def lacks(driver, form):
    return driver in LACKING and bool(LACKING[driver].match(form.name))


def loosen(driver, form):
    """The form, with what may differ from pocl's result left free."""
    if driver == "pocl":
        return form
    if UNBOUNDED.search(form.name) or BY_GROUP.search(form.name) and not form.has_model:
        return dataclasses.replace(form, results=[])
    return dataclasses.replace(form, ulps=32 if INEXACT.search(form.name) else form.ulps, flushes=driver in FLUSHING)
