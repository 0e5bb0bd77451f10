"""Takes a file through each analysis to an exported figure, in the real program, as a user would.

Usage: with-display /usr/bin/python3 main.py GRANARY [PAGE...]. Reports in TAP.
"""

import datetime
import math
import random
import re
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path
from typing import NamedTuple

import pyatspi

from driver import Granary, xdotool


class Trip(NamedTuple):
    page: str
    file: str
    answer: str  # a pattern, for what was planted in the data
    plot: str  # a word of the title of the figure to export
    words: list[str]  # that the exported figure must hold


TRIPS = [
    Trip("Granule", "seeds.csv", "“weight”", "interval", ["weight", "Interval", "Mean"]),
    Trip("Sample Size", "seeds.csv", "enough|more data", "Error", ["KNN", "SVR", "LSTM", "RMSE", "100%"]),
    Trip("Prediction", "seeds.csv", "predicts “weight”", "models", ["Linear", "Mean", "weight"]),
    Trip("Forecast", "tide.csv", "2021.*“level”", "coming", ["level", "Forecast", "2021"]),
    Trip("Prototypes", "seeds.csv", "3 clusters", "compared", ["Cluster 3", "length", "width", "weight"]),
    Trip("Stability", "seeds.csv", "stable", "Stability", ["Stability", "Clusters", "Shuffled"]),
    Trip("Class Intervals", "seeds.csv", "(barley|oat|rye).*(length|width|weight)", "dominates", ["length", "width"]),
]


def write_tables(folder: Path) -> None:
    """Three kinds of seed that lie well apart, and a daily level with a weekly rhythm."""
    noise = random.Random(1)
    seeds = ["kind,length,width,weight"]
    for kind, length, width in [("barley", 4, 9), ("oat", 12, 2), ("rye", 20, 14)] * 40:
        size = (noise.gauss(length, 0.6), noise.gauss(width, 0.4))
        seeds.append(f"{kind},{size[0]:.2f},{size[1]:.2f},{3 * size[0] + size[1] + noise.gauss(0, 0.5):.2f}")
    (folder / "seeds.csv").write_text("\n".join(seeds) + "\n")

    tide = ["day,level"]
    for day in range(500):
        level = 50 + 10 * math.sin(2 * math.pi * day / 7) + noise.gauss(0, 1)
        tide.append(f"{datetime.date(2020, 1, 1) + datetime.timedelta(day)},{level:.1f}")
    (folder / "tide.csv").write_text("\n".join(tide) + "\n")


def check_figure(path: Path, words: list[str]) -> None:
    text = subprocess.run(["pdftotext", path, "-"], capture_output=True, text=True, check=True).stdout
    assert all(word in text for word in words), f"The figure lacks one of {words}:\n{text}"

    # Axes and text are grey, and the legend is in the top eighth: any other colour is data.
    image = subprocess.run(["pdftoppm", "-r", "100", path], capture_output=True, check=True).stdout
    pixels = image.split(b"\n", 3)[3]
    pixels = pixels[len(pixels) // 24 * 3 :]
    coloured = sum(abs(red - blue) > 30 for red, blue in zip(pixels[0::3], pixels[2::3]))
    assert coloured > 200, f"The figure has only {coloured} coloured pixels"


def travel(granary: Granary, trip: Trip, folder: Path) -> None:
    granary.click(granary.find(granary.window("Granary"), "push button", "Open a File"))
    granary.choose_file("Open", "Open", str(folder / trip.file))
    window = granary.window(trip.file)

    granary.select(granary.find(granary.find(window, "list", "Pages"), "list item", trip.page))
    needs_run = trip.page != "Granule"
    if needs_run:
        granary.press(window, "^Run$")
        granary.find(window, "label", "^•")  # a finished run is unsaved work
    granary.find(window, "label", trip.answer)

    plot = granary.find(window, "image", trip.plot, pyatspi.STATE_FOCUSABLE)
    assert plot.description, f"“{plot.name}” has no description"
    granary.press(window, f"Export the figure “{re.escape(plot.name)}”")
    dialog = granary.window("Export Figure")
    granary.press(dialog, "Save")
    figure = folder / f"{trip.page}.pdf"
    granary.choose_file("Save Figure", "Save", str(figure))
    granary.wait_for(figure.name, lambda: figure.exists() and b"%%EOF" in figure.read_bytes())
    check_figure(figure, trip.words)

    granary.window("Export Figure")
    xdotool("key", "Escape")
    granary.window(trip.file)
    granary.quit(unsaved=needs_run)


def main(program: str, pages: list[str]) -> int:
    trips = [trip for trip in TRIPS if trip.page in pages or not pages]
    failures = 0

    print(f"1..{len(trips)}")
    with tempfile.TemporaryDirectory() as folder:
        write_tables(Path(folder))
        for number, trip in enumerate(trips, 1):
            try:
                with Granary(program) as granary:
                    travel(granary, trip, Path(folder))
                print(f"ok {number} /click-through/{trip.page}", flush=True)
            except Exception:
                traceback.print_exc()
                print(f"not ok {number} /click-through/{trip.page}", flush=True)
                failures += 1
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
