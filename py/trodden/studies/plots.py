"""A study's charts as a picture. This needs Matplotlib."""

import io
from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from trodden.studies.study import BAND, Chart, Study, curves
from trodden.studies.trials import Summary

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def picture(study: Study, summaries: Mapping[str, Summary]) -> bytes:
    """A PNG with the charts side by side."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(5.2 * len(study.charts), 4.2), layout="constrained")
    for place, chart in enumerate(study.charts, 1):
        _draw(figure.add_subplot(1, len(study.charts), place), chart, summaries)
    trials = next(iter(summaries.values())).count
    figure.supxlabel(f"Means of {trials} trials, ± {BAND} standard errors", fontsize="small")
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=130)
    return file.getvalue()


def _draw(axes: "Axes", chart: Chart, summaries: Mapping[str, Summary]) -> None:
    drawn = curves(chart, summaries)
    for place, curve in enumerate(drawn):
        label, color = curve.series.label, f"C{curve.series.hue}"
        reach = np.abs([curve.mean - curve.low, curve.high - curve.mean])
        if chart.kind == "lines":
            dashes = "--" if curve.series.dashed else "-"
            axes.plot(curve.x, curve.mean, dashes, color=color, label=label)
            axes.fill_between(curve.x, curve.low, curve.high, color=color, alpha=0.18, linewidth=0)
        elif chart.kind == "bars":
            width = 0.8 / len(drawn)
            middles = curve.x + (place - (len(drawn) - 1) / 2) * width
            axes.bar(middles, curve.mean, width, yerr=reach, color=color, label=label)
            axes.set_xticks(curve.x, map(str, chart.x))
        else:
            axes.errorbar(curve.mean, curve.x - place, xerr=reach, fmt="o", color=color)
    if chart.kind == "rows":
        axes.set_yticks(-np.arange(len(drawn)), [series.label for series in chart.series])
    rule = axes.axvline if chart.kind == "rows" else axes.axhline
    for level, color in zip(chart.levels, ("black", "darkgrey"), strict=False):
        rule(float(summaries[level.measure].mean), linestyle=":", color=color, label=level.label)
    axes.set(title=chart.title, xlabel=chart.x_label, ylabel=chart.y_label)
    if chart.log_x:
        axes.set_xscale("log")
    if chart.log_y:
        axes.set_yscale("log")
    if chart.kind != "rows" or chart.levels:
        axes.legend(frameon=False, fontsize="small")
