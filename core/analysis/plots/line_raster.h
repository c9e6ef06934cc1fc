#pragma once

#include <QPointF>
#include <QRect>

#include <span>
#include <vector>

namespace tw {

/// Draws antialiased lines that run from left to right into premultiplied ARGB pixels. Such a line covers one interval
/// of each pixel column, which is many times quicker to fill than a general outline.
class LineRaster {
public:
    /// `pixels` has rows of `stride` pixels. Only those inside `clip` are written, so it must lie within the image.
    LineRaster(std::span<quint32> pixels, int stride, const QRect& clip);

    /// Draws the line beneath all that the pixels already hold, so the topmost line must come first. Pixels that
    /// earlier lines have hidden then cost nothing. A NaN in y breaks the line, and x must not decrease between breaks.
    void drawBeneath(std::span<const QPointF> path, double width, quint32 premultipliedColour);

private:
    /// Heights in pixels from the clip's top. Empty if `top` is greater than `bottom`.
    struct Interval {
        float top;
        float bottom;
    };
    struct Rows {
        int begin = 0;
        int end = 0;
    };

    void drawPiece(std::span<const QPointF> piece);
    void traceSegment(const QPointF& from, const QPointF& to);
    void fillColumn(int column);

    quint32* m_corner; ///< The clip's top left pixel.
    int m_stride;
    QRect m_clip;
    quint32 m_colour = 0;
    /// How far the round pen reaches up and down from a cell, for each of the cells that it spans.
    std::vector<float> m_penHeights;
    /// The heights that the centre of the current piece takes in each cell. A cell is a quarter of a pixel wide.
    std::vector<Interval> m_cells;
    std::vector<Rows> m_opaque; ///< For each column, rows that lines have covered fully.
};

} // namespace tw
