"""Times the zoom of the chart benchmark in pyqtgraph: pyqtgraph_peer.py RUNS POINTS CHARTS WIDTH HEIGHT

Prints the mean time from a notch of the wheel until every chart is painted, as JSON.
"""

import json
import statistics
import sys
import time

import numpy
import pyqtgraph

NOTCHES, ZOOM_PER_NOTCH, SPIKE = 10, 0.75, 50


def main(runs: int, points: int, charts: int, width: int, height: int) -> None:
    application = pyqtgraph.mkQApp()
    random = numpy.random.default_rng(1)
    steps = numpy.arange(1.0, points + 1)
    widgets = [pyqtgraph.PlotWidget() for _ in range(charts)]
    for widget in widgets:
        widget.resize(width, height)
        widget.setDownsampling(auto=True, mode="peak")
        widget.setClipToView(True)
        widget.setAutoVisible(y=True)
        widget.setXRange(0, points, padding=0)
        for run in range(runs):  # The curves of make_load.cpp.
            values = 0.5 + 0.01 * run + 2.5 * numpy.exp(-5 * steps / points) + 0.2 * random.random(points)
            if widget is widgets[0]:
                values[points // 3 - 1] = SPIKE
            widget.plot(steps, values, pen=pyqtgraph.intColor(run, runs), skipFiniteCheck=True, dynamicRangeLimit=None)
        widget.show()
    application.processEvents()

    seconds = []
    for notch in range(1, NOTCHES + 1):
        span = points * ZOOM_PER_NOTCH**notch
        low = (points - span) / 3
        start = time.perf_counter()
        for widget in widgets:
            widget.setXRange(low, low + span, padding=0)
            widget.viewport().repaint()
        seconds.append(time.perf_counter() - start)
        application.processEvents()  # Not timed, since it may paint a second time.
    shown_x, shown_y = widgets[0].listDataItems()[0].getData()
    print(json.dumps({"seconds": statistics.mean(seconds), "spike": shown_y.max(), "drawn": len(shown_x)}))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
