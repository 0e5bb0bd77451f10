"""Usage: figure.py FILE

Prints a PDF of three panels, each with three of the file's curves against its first column.
"""

import io
import sys

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from timing import contend, read

matplotlib.rcParams["font.size"] = 8
shares, *curves = read(sys.argv[1]).T


def draw() -> bytes:
    # Fixed margins spare it the layout, which Granary does.
    figure = Figure((7, 2.6))
    figure.subplots_adjust(0.08, 0.17, 0.98, 0.78)
    panels = figure.subplots(1, 3, sharex=True, sharey=True)
    for i, panel in enumerate(panels):
        for j, curve in enumerate(curves[3 * i : 3 * i + 3]):
            panel.fill_between(shares, 0.95 * curve, 1.05 * curve, alpha=0.2, linewidth=0)
            panel.plot(shares, curve, marker="os^"[j], label=f"Sampler {j + 1}")
        panel.set(title=f"Model {i + 1}", xlabel="Share of the rows")
    panels[0].set_ylabel("RMSE")
    panels[0].xaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(handles=list(panels[0].lines), loc="upper center", ncols=3)
    pdf = io.BytesIO()
    figure.savefig(pdf, format="pdf")
    return pdf.getvalue()


contend(draw, sys.stdout.buffer.write)
